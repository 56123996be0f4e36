import { createServer } from '@sanad/http';
import { byInternalKey, SERVICE_TIMEOUT_MS } from '@sanad/service-clients';
import { createLogger } from '@sanad/telemetry';
import { eventually } from '@sanad/testing';
import { forwardInProcess } from './in-process';

const AGENT = { name: 'agent', store: '1' };
const logger = createLogger('silent');
let gateway, url, finishSlowRequest;

beforeAll(async () => {
  const orders = createServer(logger);
  orders.post('/v1/stores/:store/orders', (request) => ({
    caller: byInternalKey('internal')(request.headers.authorization.slice('Bearer '.length), request),
    headers: Object.keys(request.headers).sort(),
    url: request.url,
    body: request.body,
  }));
  orders.get('/v1/stores/:store/orders', () => new Promise((resolve) => (finishSlowRequest = resolve)));
  await orders.ready();

  gateway = createServer(logger);
  gateway.all('/v1/*', () => ({ by: 'the controller' }));
  forwardInProcess(
    gateway,
    new Map([['orders', orders]]),
    (key) => (key === 'agent' ? AGENT : null),
    'internal',
  );
  url = await gateway.listen({ host: '127.0.0.1', port: 0 });
});
afterAll(() => gateway.close());
afterEach(() => jest.restoreAllMocks());

const post = (path, headers, body = '{"lines":[]}') =>
  fetch(url + path, { method: 'POST', headers: { 'content-type': 'application/json', ...headers }, body });
const AS_AGENT = { authorization: 'Bearer agent' };

it("gives the owner the key's caller, and none of the request's other claims", async () => {
  const claims = {
    'sanad-caller': btoa('{"name":"operator","store":null}'),
    cookie: 'a=b',
    'idempotency-key': 'k',
  };
  const reply = await post('/v1/stores/1/orders/?preview=true', { ...AS_AGENT, ...claims });
  expect(await reply.json()).toEqual({
    caller: AGENT,
    headers: [
      'accept-language',
      'authorization',
      'content-length',
      'content-type',
      'idempotency-key',
      'sanad-caller',
    ],
    url: '/v1/stores/1/orders?preview=true',
    body: { lines: [] },
  });
  expect(reply.headers.get('cache-control')).toBe('no-store');
});

it("refuses an unknown key, and a body over the owner's limit", async () => {
  expect((await post('/v1/stores/1/orders', { authorization: 'Bearer internal' })).status).toBe(401);
  expect((await post('/v1/stores/1/orders', AS_AGENT, JSON.stringify('x'.repeat(1_100_000)))).status).toBe(
    413,
  );
});

it("leaves another process's routes to the controller", async () => {
  expect(await (await post('/v1/stores/1/reservations', AS_AGENT)).json()).toEqual({ by: 'the controller' });
});

it('answers 503 for an owner that is too slow, and survives its late reply', async () => {
  const timers = jest.spyOn(globalThis, 'setTimeout');
  const replying = fetch(`${url}/v1/stores/1/orders`, { headers: AS_AGENT });
  await eventually(() => expect(finishSlowRequest).toBeDefined());
  const [expire, , ...args] = timers.mock.calls.find(([, ms]) => ms === SERVICE_TIMEOUT_MS);
  expire(...args);
  const reply = await replying;
  expect([reply.status, reply.headers.get('retry-after')]).toEqual([503, '5']);
  expect(await reply.json()).toMatchObject({
    code: 'unavailable',
    detail: 'The orders service did not answer',
  });

  finishSlowRequest({ data: [] });
  expect((await post('/v1/stores/1/orders', AS_AGENT)).status).toBe(200);
});
