import { ownerOf } from './route-owners';

it.each([
  ['GET', '/v1/stores/1/orders/7', 'orders'],
  ['POST', '/v1/stores/1/orders/7/refresh', 'backfill'],
  ['HEAD', '/v1/stores/1/stock', 'inventory'],
  ['GET', '/v1/stores/1/shipments/7/references', 'orders'],
  ['GET', '/v1/services/egress/dead-letters', 'egress'],
  ['GET', '/v1/stores/1/keys', undefined],
  ['TRACE', '/v1/stores/1/orders', undefined],
  ['GET', '/internal/stores/1', undefined],
])('sends %s %s to %s', (method, path, owner) => {
  expect(ownerOf(method, path)).toBe(owner);
});
