import type { Logger } from '@sanad/telemetry';
import type { FastifyInstance } from 'fastify';
import { Problem, sendProblem } from './problem';

/** Liveness and readiness, which need no key. `whyUnready` gives null when the port is ready. */
export function serveProbes(
  server: FastifyInstance,
  logger: Logger,
  whyUnready: () => Promise<string | null>,
): void {
  server.get('/health/live', () => ({ live: true }));
  server.get('/health/ready', async (_request, reply) => {
    const why = await whyUnready();
    if (why === null) void reply.send({ ready: true });
    else sendProblem(reply, Problem.unavailable(why), logger);
    return reply;
  });
}
