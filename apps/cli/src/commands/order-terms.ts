import type { CancelOrder, Money } from '@sanad/contracts/api';
import type { StoreClient, StoreOptions } from '../api/connect';

/** Who decides, and why. */
export interface ReasonOptions extends StoreOptions {
  reason: string;
  actor: string;
}

export interface OrderCommandOptions extends ReasonOptions {
  expectedVersion?: number;
  override?: CancelOrder['override'];
}

/** What every command on an order carries. Without `--expected-version`, it uses the order's current version. */
export async function commandTerms(
  api: StoreClient,
  id: string,
  { reason, actor, override, expectedVersion }: OrderCommandOptions,
) {
  const expected_version = expectedVersion ?? (await api.call('GET /orders/{id}', { id })).version;
  return { reason, actor, override, expected_version };
}

export async function inOrderCurrency(api: StoreClient, id: string, amount: string): Promise<Money> {
  const { total } = await api.call('GET /orders/{id}', { id });
  if (!total) throw new Error("The order's total is not known yet, so its currency is not either");
  return { amount, currency: total.currency };
}

export const optionalMoney = async (
  api: StoreClient,
  id: string,
  amount: string | undefined,
): Promise<Money | undefined> => (amount === undefined ? undefined : inOrderCurrency(api, id, amount));
