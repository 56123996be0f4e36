import { applyDecorators, createParamDecorator, SetMetadata } from '@nestjs/common';
import { ApiExtension } from '@nestjs/swagger';
import { type Binding, type Caller, hasPermission, type Permission } from '@sanad/access';
import type { FastifyRequest } from 'fastify';
import { Problem } from './problem';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | null;
  }
}

export const REQUIRED_PERMISSIONS = 'needs';

const requireAnyOf = (anyOf: Permission[]): MethodDecorator & ClassDecorator =>
  applyDecorators(SetMetadata(REQUIRED_PERMISSIONS, anyOf), ApiExtension('x-permissions', anyOf));

/** The route needs any one of these permissions. A route without this decorator is for the operator alone. */
export const RequirePermission = (
  ...anyOf: [Permission, ...Permission[]]
): MethodDecorator & ClassDecorator => requireAnyOf(anyOf);

export const RequireAnyKey = (): MethodDecorator & ClassDecorator => requireAnyOf([]);

export function callerOf({ caller }: FastifyRequest): Caller {
  if (!caller) throw new Error('A route that needs no key has no caller');
  return caller;
}

export const CurrentCaller = createParamDecorator((_data, context) =>
  callerOf(context.switchToHttp().getRequest<FastifyRequest>()),
);

export function requirePermission(caller: Caller, ...anyOf: Permission[]): void {
  if (!anyOf.some((permission) => hasPermission(caller, permission)))
    throw Problem.of('permission_missing', { permissions: anyOf.join(' or ') });
}

export function requireLocation({ locations }: Caller, location: string): void {
  if (locations && !locations.includes(location))
    throw Problem.of('location_not_allowed', { location, allowed: locations.join(', ') });
}

export function requireBinding(caller: Caller, binding: Binding, id: string): void {
  if (caller[binding]?.includes(id) === false) throw Problem.of('key_not_bound', { id, binding });
}
