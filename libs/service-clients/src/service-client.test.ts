import { once } from 'node:events';
import { createServer } from 'node:http';
import { ServiceClient } from './service-client';

it('takes a service that is still starting for an outage, and not for a refusal', async () => {
  const services = new ServiceClient(new Map([['stores', null]]), 'key');
  await expect(services.request('stores', 'GET /v1/stores/{store}', { store: '1' })).rejects.toMatchObject({
    status: 503,
  });
  await expect(services.request('shops', 'GET /v1/stores/{store}', { store: '1' })).rejects.toMatchObject({
    status: 404,
  });
});

it("takes a proxy's error page for an outage", async () => {
  const proxy = createServer((_request, response) => response.writeHead(502).end('<h1>Bad Gateway</h1>'));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const services = new ServiceClient(
    new Map([['stores', `http://127.0.0.1:${proxy.address().port}`]]),
    'key',
  );
  await expect(services.request('stores', 'GET /v1/stores/{store}', { store: '1' })).rejects.toMatchObject({
    status: 503,
  });
  proxy.close();
});
