// The ceiling: bare Fastify, which checks the signature and does nothing else.
import fastify from 'fastify';
import { createHmac, timingSafeEqual } from 'node:crypto';

const secret = process.env.SALLA_WEBHOOK_SECRET ?? '';
const server = fastify();
server.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) =>
  done(null, body),
);
server.post<{ Body: Buffer }>('/webhooks/salla', (request, reply) => {
  const offered = Buffer.from(String(request.headers['x-salla-signature']), 'hex');
  const signed = timingSafeEqual(offered, createHmac('sha256', secret).update(request.body).digest());
  void reply.status(signed ? 200 : 401).send({});
});
void server
  .listen({ host: '127.0.0.1', port: Number(process.argv[2]) })
  .then((url) => console.log(`ready ${url}`));
