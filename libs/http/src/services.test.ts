import { Services } from './services';

it('takes a service that is still starting for an outage, and not for a refusal', async () => {
  const services = new Services(new Map([['stores', null]]), 'key');
  await expect(services.ask('stores', '/v1/stores/1')).rejects.toMatchObject({ status: 503 });
  await expect(services.ask('shops', '/v1/stores/1')).rejects.toMatchObject({ status: 404 });
});
