import type { Api, Reply } from '@sanad/contracts/api';

/** Its customer's details come only with `contacts.read`. */
export type ShownOrder = Reply<'GET /v1/stores/{store}/orders/{id}'>;

export type OrderPath = Api['GET /v1/stores/{store}/orders/{id}']['path'];

export interface OrderProps {
  order: ShownOrder;
  /** The path parameters of the order's API routes. */
  path: OrderPath;
}
