import { Body, Controller, Delete, Header, HttpCode, Post, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { bearerTokenOf, IsText, OptionalField, Problem, PublicRoute, RequireAnyKey } from '@sanad/http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { requireOwnPage, sessionCookie, sessionIn } from './session-cookie';
import { SESSION_SECONDS, Sessions } from './sessions';

const ATTEMPTS = { points: 10, duration: 300 };

class SignIn {
  @OptionalField(IsText("The operator's key, or one of a store's", 1_000)) key?: string;
  @OptionalField(IsText('Or else what follows the # of a sign-in link')) link?: string;
}

export interface SignInLink {
  /** To follow the gateway's address. */
  path: string;
  expires_at: Date;
}

@ApiTags('access')
@Controller('v1')
export class SessionsController {
  private readonly attempts = new RateLimiterMemory(ATTEMPTS);

  constructor(private readonly sessions: Sessions) {}

  @ApiOperation({
    summary: 'Sign a browser in, with a cookie',
    description: `Needs \`X-Requested-With: sanad\`. After ${ATTEMPTS.points} failures from an address in ${ATTEMPTS.duration} s, further ones get 429. A valid key always signs in.`,
    security: [],
  })
  @PublicRoute()
  @Post('session')
  @HttpCode(204)
  async signIn(
    @Body() { key, link }: SignIn,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    requireOwnPage(request);
    const ticket = await (key === undefined
      ? this.sessions.openByLink(link ?? '')
      : this.sessions.open(key, 'session'));
    if (!ticket) throw await this.refusalFor(request.ip);
    const earlier = sessionIn(request);
    if (earlier !== undefined) await this.sessions.close(earlier);
    void reply.header('set-cookie', sessionCookie(request, ticket.secret, SESSION_SECONDS));
  }

  @ApiOperation({ summary: 'Sign a browser out', security: [] })
  @PublicRoute()
  @Delete('session')
  @HttpCode(204)
  async signOut(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    const secret = sessionIn(request);
    if (secret !== undefined) await this.sessions.close(secret);
    void reply.header('set-cookie', sessionCookie(request, '', 0));
  }

  @ApiOperation({ summary: 'Make a link that signs a browser in as this key, once, within an hour' })
  @RequireAnyKey()
  @Post('sign-in-links')
  @Header('cache-control', 'no-store')
  async link(@Req() request: FastifyRequest): Promise<SignInLink> {
    const ticket = await this.sessions.open(bearerTokenOf(request) ?? '', 'link');
    if (!ticket) throw Problem.of('link_needs_key');
    // A browser does not send what follows a #, so the secret is in no proxy's log.
    return { path: `/console/sign-in#${ticket.secret}`, expires_at: ticket.expires_at };
  }

  /** Only failures are limited: behind a proxy everybody has one address, and a key is too long to guess. */
  private refusalFor(address: string): Promise<Problem> {
    return this.attempts.consume(address).then(
      () => Problem.of('sign_in_failed'),
      (refusal: unknown) =>
        Problem.of(
          'too_many_sign_ins',
          {},
          {
            retryAfterSeconds: Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1_000),
          },
        ),
    );
  }
}
