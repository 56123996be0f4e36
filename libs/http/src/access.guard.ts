import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { type Caller, OPERATOR, type Permission } from '@sanad/access';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { takesActor, withActor } from './actor';
import { REQUIRED_PERMISSIONS, requirePermission } from './caller';
import { Problem } from './problem';

/** Every route needs a key unless it is marked so. */
export const PublicRoute = Reflector.createDecorator<undefined, true>({ transform: () => true });

/** Null if neither the key nor anything else in the request says who it is from. */
export type Identify = (
  key: string | undefined,
  request: FastifyRequest,
) => Caller | null | Promise<Caller | null>;

export const bearerTokenOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

export async function authenticate(
  identify: Identify,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<Caller> {
  const caller = await identify(bearerTokenOf(request), request);
  if (caller) return caller;
  void reply.header('www-authenticate', 'Bearer');
  throw new Problem(401, 'unauthorized', 'Send a valid key as "Authorization: Bearer KEY"');
}

/** Checks the key, then the store, then the permission. Nest validates the request only afterwards. */
export class AccessGuard implements CanActivate {
  private readonly reflector = new Reflector();

  constructor(private readonly identify: Identify) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = [context.getHandler(), context.getClass()];
    if (this.reflector.getAllAndOverride<true | undefined>(PublicRoute.KEY, route)) return true;
    const http = context.switchToHttp();
    const request = http.getRequest<FastifyRequest<{ Params: { store?: string } }>>();
    const caller = await authenticate(this.identify, request, http.getResponse<FastifyReply>());
    request.caller = caller;
    if (caller.store !== null) {
      const { store = caller.store } = request.params;
      if (store !== caller.store) throw Problem.of('store_not_found', { store });
      const anyOf = this.reflector.getAllAndOverride<Permission[] | undefined>(
        REQUIRED_PERMISSIONS,
        route,
      ) ?? ['operate'];
      if (anyOf.length > 0) requirePermission(caller, ...anyOf);
    }
    // Only the operator's key may name anybody as the actor.
    if (caller.name !== OPERATOR.name && request.method !== 'GET' && takesActor(context))
      request.body = withActor(caller, request.body);
    return true;
  }
}
