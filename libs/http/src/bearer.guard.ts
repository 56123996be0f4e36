import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { sameSecret } from '@sanad/secrets';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from './problem';

/** Every route needs the key unless it is marked so. */
export const NeedsNoKey = Reflector.createDecorator<undefined, true>({ transform: () => true });

export class BearerGuard implements CanActivate {
  private readonly reflector = new Reflector();

  constructor(private readonly key: string) {}

  canActivate(context: ExecutionContext): boolean {
    const open: unknown = this.reflector.getAllAndOverride(NeedsNoKey, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (open) return true;
    const http = context.switchToHttp();
    const offered = /^Bearer +(.+)$/i.exec(
      http.getRequest<FastifyRequest>().headers.authorization ?? '',
    )?.[1];
    if (offered !== undefined && sameSecret(offered, this.key)) return true;
    void http.getResponse<FastifyReply>().header('www-authenticate', 'Bearer');
    throw new Problem(401, 'unauthorized', 'Send a valid key as "Authorization: Bearer KEY"');
  }
}
