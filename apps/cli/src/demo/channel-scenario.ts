import { MAIN_BRANCH } from '@sanad/salla-simulator';
import type { StoreClient } from '../api/connect';
import { OWED_ORDER, PHONE_ORDER } from './scenarios';
import { unlessConflict, untilSteady } from './until-steady';

export const PROVIDER = 'reference';

/** Salla does not know it, so the ledger owns its stock. */
const ITEM = 'gift-box';

/** A phone order takes its stock and is paid through the reference provider. Gives its id. */
export async function placeByPhone(api: StoreClient): Promise<string> {
  const receipt = { item: ITEM, location: String(MAIN_BRANCH), delta: 25, reason: 'receipt' } as const;
  await api.call('POST /stock/movements', { body: receipt, idempotencyKey: 'demo' });
  const order = {
    channel: 'phone',
    reference: PHONE_ORDER,
    currency: 'SAR',
    lines: [
      { item: ITEM, name: 'صندوق هدايا', quantity: 3, unit_price: { amount: '40.00', currency: 'SAR' } },
    ],
    discount: { amount: '20.00', currency: 'SAR' },
    payment: { method: 'mada', provider: PROVIDER },
  };
  return (await api.call('POST /orders', { body: order, idempotencyKey: PHONE_ORDER })).id;
}

/** A phone order is paid by transfer and then cancelled, so somebody must pay it back. */
export async function cancelAfterTransfer(api: StoreClient): Promise<void> {
  const amount = { amount: '40.00', currency: 'SAR' };
  const terms = { channel: 'phone', reference: OWED_ORDER, currency: 'SAR', payment: { method: 'bank' } };
  const lines = [{ item: ITEM, name: 'صندوق هدايا', quantity: 1, unit_price: amount }];
  const { id } = await api.call('POST /orders', { body: { ...terms, lines }, idempotencyKey: OWED_ORDER });

  await api.call('POST /orders/{id}/payments', {
    id,
    body: { amount, reference: 'TRF-5521', actor: 'demo' },
    idempotencyKey: OWED_ORDER,
  });
  await untilSteady(async () => {
    const { status, states, version } = await api.call('GET /orders/{id}', { id });
    if (states.commercial !== 'confirmed') return status === 'cancelled';
    const cancel = {
      expected_version: version,
      reason: 'The customer has changed their mind',
      actor: 'demo',
    };
    await api.call('POST /orders/{id}/cancel', { id, body: cancel }).catch(unlessConflict);
    return false;
  });
}
