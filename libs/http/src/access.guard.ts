import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { IncomingHttpHeaders } from 'node:http';
import { type Caller, demand, NEEDS } from './caller';
import type { Permission } from './permissions';
import { Problem } from './problem';
import { signedAs, takesActor } from './signing';

/** Every route needs a key unless it is marked so. */
export const NeedsNoKey = Reflector.createDecorator<undefined, true>({ transform: () => true });

/** Null for a key that is not valid. */
export type Identify = (key: string, headers: IncomingHttpHeaders) => Caller | null | Promise<Caller | null>;

/** Checks the key, then the store, then the permission. Nest validates the request only afterwards. */
export class AccessGuard implements CanActivate {
  private readonly reflector = new Reflector();

  constructor(private readonly identify: Identify) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = [context.getHandler(), context.getClass()];
    if (this.reflector.getAllAndOverride<true | undefined>(NeedsNoKey.KEY, route)) return true;
    const http = context.switchToHttp();
    const request = http.getRequest<FastifyRequest<{ Params: { store?: string } }>>();
    const key = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const caller = key === undefined ? null : await this.identify(key, request.headers);
    if (!caller) {
      void http.getResponse<FastifyReply>().header('www-authenticate', 'Bearer');
      throw new Problem(401, 'unauthorized', 'Send a valid key as "Authorization: Bearer KEY"');
    }
    request.caller = caller;
    if (caller.store === null) return true;

    const { store = caller.store } = request.params;
    if (store !== caller.store) throw Problem.notFound(`store ${store}`);
    const anyOf = this.reflector.getAllAndOverride<Permission[] | undefined>(NEEDS, route) ?? ['operate'];
    if (anyOf.length > 0) demand(caller, ...anyOf);
    if (request.method !== 'GET' && takesActor(context)) request.body = signedAs(caller, request.body);
    return true;
  }
}
