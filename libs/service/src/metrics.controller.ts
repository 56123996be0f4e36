import { Controller, Get, Inject, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { SERVE_METRICS } from './definition';

export type ServeMetrics = (request: IncomingMessage, response: ServerResponse) => void;

/** The metrics of the whole process, for Prometheus. */
@ApiExcludeController()
@Controller('metrics')
export class MetricsController {
  constructor(@Inject(SERVE_METRICS) private readonly serve: ServeMetrics) {}

  @Get()
  metrics(@Req() request: FastifyRequest, @Res() reply: FastifyReply): void {
    this.serve(request.raw, reply.hijack().raw);
  }
}
