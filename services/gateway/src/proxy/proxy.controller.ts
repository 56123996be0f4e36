import { All, Controller, Get, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { callerOf, Problem, RequireAnyKey, TakesLargeBody } from '@sanad/http';
import { ServiceClient, type ServiceReply } from '@sanad/service-clients';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Readable } from 'node:stream';
import { UpgradedKeys } from '../access/upgraded-keys';
import {
  destinationOf,
  FILE_ROUTES,
  FILE_TIMEOUT_MS,
  forwardedHeaders,
  HEADERS_FOR_BROWSERS,
} from './forwarding';
const REPLY_HEADERS = ['content-type', 'content-disposition', 'retry-after', 'idempotent-replayed'];

async function passBack(
  reply: FastifyReply,
  { status, headers, body }: ServiceReply<Buffer | Readable>,
): Promise<void> {
  for (const name of REPLY_HEADERS) if (name in headers) void reply.header(name, headers[name]);
  await reply.status(status).headers(HEADERS_FOR_BROWSERS).send(body);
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

  @Post(FILE_ROUTES)
  @TakesLargeBody()
  forwardFile(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.handOver(request, reply, FILE_TIMEOUT_MS);
  }

  /** A month's books can be larger than the gateway's memory. */
  @Get('stores/:store/books/export')
  async forwardDownload(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { path, search } = destinationOf(request);
    const headers = forwardedHeaders(request, callerOf(request));
    await passBack(reply, await this.services.download('accounting', path + search, headers));
  }

  @All('*')
  forward(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.handOver(request, reply);
  }

  private async handOver(request: FastifyRequest, reply: FastifyReply, timeoutMs?: number): Promise<void> {
    const { owner, path, search } = destinationOf(request);
    if (owner === undefined) throw Problem.notFound('such route');

    const caller = await this.upgradedKeys.bindOnUse(callerOf(request), path, request.body);
    const body = request.body === undefined ? undefined : Buffer.from(JSON.stringify(request.body));
    const headers = forwardedHeaders(request, caller);
    if (body !== undefined) headers['content-type'] = 'application/json';
    const answer = await this.services.call(
      owner,
      path + search,
      { method: request.method, headers, body },
      timeoutMs,
    );
    await passBack(reply, answer);
  }
}
