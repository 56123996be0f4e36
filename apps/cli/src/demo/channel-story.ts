import type { OrderView } from '@sanad/orders';
import { MAIN_BRANCH } from '@sanad/salla-simulator';
import type { ApiClient } from '../api-client';

export const PROVIDER = 'reference';

/** Salla does not know it, so the ledger owns its stock. */
const ITEM = 'gift-box';

/** A phone order takes its stock and is paid through the reference provider. Gives its id, which is the same at each start. */
export async function placeByPhone(api: ApiClient, path: string): Promise<string> {
  const receipt = { item: ITEM, location: String(MAIN_BRANCH), delta: 25, reason: 'receipt' };
  await api.call('POST', `${path}/stock/movements`, receipt, 'demo');
  const order = {
    channel: 'phone',
    currency: 'SAR',
    lines: [
      { item: ITEM, name: 'صندوق هدايا', quantity: 3, unit_price: { amount: '40.00', currency: 'SAR' } },
    ],
    discount: { amount: '20.00', currency: 'SAR' },
    payment: { method: 'mada', provider: PROVIDER },
  };
  return (await api.call<OrderView>('POST', `${path}/orders`, order, 'demo')).id;
}
