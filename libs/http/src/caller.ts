import { applyDecorators, createParamDecorator, SetMetadata } from '@nestjs/common';
import { ApiExtension } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { type Permission, PERMISSIONS } from './permissions';
import { Problem } from './problem';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | null;
  }
}

/** Who a request is from. Its key has been checked, and is for the store in the path. */
export interface Caller {
  /** The user's, or the key's if it belongs to no user. Two callers with one id are one person. */
  id: string;
  name: string;
  /** Null for the operator, who reaches every store. */
  store: string | null;
  permissions: Permission[];
  /** Null if it is not limited to some. */
  locations: string[] | null;
  /** As whom it may report a parcel's scans. Null for anybody. */
  sources: string[] | null;
  /** The payment providers that it may act as. Null for any. */
  providers: string[] | null;
  /** The systems that it may acknowledge as. Null for any. */
  systems: string[] | null;
  /** The ids of others who may be holding this key: whoever issued it, whoever issued theirs, and so on. */
  issuers: string[];
}

export type Binding = 'providers' | 'systems';

/** Whoever has `SANAD_ADMIN_KEY`, and a service that calls another on its own behalf. */
export const OPERATOR: Caller = {
  id: 'admin',
  name: 'api',
  store: null,
  permissions: Object.keys(PERMISSIONS) as Permission[],
  locations: null,
  sources: null,
  providers: null,
  systems: null,
  issuers: [],
};

export const NEEDS = 'needs';

const needing = (anyOf: Permission[]): MethodDecorator & ClassDecorator =>
  applyDecorators(SetMetadata(NEEDS, anyOf), ApiExtension('x-permissions', anyOf));

/** The route is for callers that have any of these. One that does not say is the operator's alone. */
export const Needs = (...anyOf: [Permission, ...Permission[]]): MethodDecorator & ClassDecorator =>
  needing(anyOf);

export const NeedsAnyKey = (): MethodDecorator & ClassDecorator => needing([]);

export function callerOf({ caller }: FastifyRequest): Caller {
  if (!caller) throw new Error('A route that needs no key has no caller');
  return caller;
}

export const Calling = createParamDecorator((_data, context) =>
  callerOf(context.switchToHttp().getRequest<FastifyRequest>()),
);

export const forbidden = (detail: string): Problem => new Problem(403, 'forbidden', detail);

export const may = ({ permissions }: Caller, permission: Permission): boolean =>
  permissions.includes(permission);

export function demand(caller: Caller, ...anyOf: Permission[]): void {
  if (!anyOf.some((permission) => may(caller, permission)))
    throw forbidden(`This key lacks the permission ${anyOf.join(' or ')}`);
}

export function demandLocation({ locations }: Caller, location: string): void {
  if (locations && !locations.includes(location))
    throw forbidden(`This key is not for location ${location}, only for ${locations.join(', ')}`);
}

export function demandBinding(caller: Caller, binding: Binding, id: string): void {
  if (caller[binding]?.includes(id) === false)
    throw forbidden(
      `This key is not bound to ${id}. Ask the store's admin for one that has ${id} among its ${binding}`,
    );
}
