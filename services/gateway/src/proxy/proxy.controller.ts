import { All, Controller, Get, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import {
  callerOf,
  CHECK_REPEAT_HEADER,
  Problem,
  RequireAnyKey,
  TakesLargeBody,
  traceparentFor,
} from '@sanad/http';
import { onBehalfOf, ServiceClient, type ServiceReply } from '@sanad/service-clients';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { UpgradedKeys } from '../access/upgraded-keys';
import { ownerOf } from './route-owners';
const REPLY_HEADERS = ['content-type', 'content-disposition', 'retry-after', 'idempotent-replayed'];

/** For a count or a statement. Its service goes on to apply it, so a caller who was told otherwise would be misled. */
export const FILE_TIMEOUT_MS = 180_000;

/** A browser may be the caller: it is to keep no customer's details, and to run nothing in a shipment's document. */
const FOR_BROWSERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'",
};

async function passBack(
  reply: FastifyReply,
  { status, headers, body }: ServiceReply | Response,
): Promise<void> {
  for (const name of REPLY_HEADERS) if (headers.has(name)) void reply.header(name, headers.get(name));
  await reply.status(status).headers(FOR_BROWSERS).send(body);
}

/** Hands each `/v1` request to the service that owns it, which checks the store and the permission. */
@ApiExcludeController()
@RequireAnyKey()
@Controller('v1')
export class ProxyController {
  constructor(
    private readonly services: ServiceClient,
    private readonly upgradedKeys: UpgradedKeys,
  ) {}

  @Post(['stores/:store/stock/counts', 'stores/:store/cod/statements'])
  @TakesLargeBody()
  forwardFile(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.handOver(request, reply, FILE_TIMEOUT_MS);
  }

  /** A month's books can be larger than the gateway's memory. */
  @Get('stores/:store/books/export')
  async forwardDownload(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { pathname, search } = new URL(request.url, 'http://gateway');
    const traceparent = traceparentFor(request);
    const headers = { ...onBehalfOf(callerOf(request)), ...(traceparent && { traceparent }) };
    await passBack(reply, await this.services.download('accounting', pathname + search, headers));
  }

  @All('*')
  forward(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.handOver(request, reply);
  }

  private async handOver(request: FastifyRequest, reply: FastifyReply, timeoutMs?: number): Promise<void> {
    // The owner is chosen from the path as it will be sent, with any ".." already resolved.
    const { pathname, search } = new URL(request.url, 'http://gateway');
    const path = pathname.replace(/\/$/, '');
    const owner = ownerOf(request.method, path);
    if (owner === undefined) throw Problem.notFound('such route');

    const caller = await this.upgradedKeys.bindOnUse(callerOf(request), path, request.body);
    const body = request.body === undefined ? undefined : Buffer.from(JSON.stringify(request.body));
    // The service may share this heap, and needs all of it for a large count.
    request.body = undefined;
    const headers = onBehalfOf(caller);
    if (body !== undefined) headers['content-type'] = 'application/json';
    const passedOn = {
      'idempotency-key': request.headers['idempotency-key'],
      [CHECK_REPEAT_HEADER]: request.headers[CHECK_REPEAT_HEADER],
      'accept-language': request.headers['accept-language'],
      traceparent: traceparentFor(request),
    };
    for (const [name, value] of Object.entries(passedOn))
      if (value !== undefined) headers[name] = value.toString();

    const answer = await this.services.call(
      owner,
      path + search,
      { method: request.method, headers, body },
      timeoutMs,
    );
    await passBack(reply, answer);
  }
}
