import { eventually } from '@sanad/testing';
import { basket } from './stock';

const [RIYADH, JEDDAH] = ['500100', '500200'];
const ITEM = 'gift-box';

export const PAYMENT_TOKEN = 'tok_of_a_saved_card';

/**
 * Does once each thing that the demo's stories do too rarely for a rate. Prometheus sees no increase in the first sample
 * of a histogram, so it takes two shifts with a scrape between them.
 */
export async function workShift(shop, shift) {
  await Promise.all([
    takeOrders(shop),
    reserve(shop),
    relocate(shop, shift),
    readHistory(shop),
    shop.reconciles(),
  ]);
}

async function takeOrders(shop) {
  await shop.does('/placement-policy', { sequence: 'authorize_then_reserve', provider: 'reference' }, 'PUT');
  const place = async (quantity, states) => {
    const { id } = await shop.does('/orders', {
      currency: 'SAR',
      lines: [{ item: ITEM, quantity, unit_price: { amount: '40.00', currency: 'SAR' } }],
      payment: { method: 'mada', token: PAYMENT_TOKEN },
      customer: { name: 'هند المطيري', phone: '+966500000077', email: 'shopper@example.com' },
      shipping_address: { country: 'SA', city: 'الرياض', line: 'طريق الاختبار 12' },
    });
    return shop.sanad.order(shop.id, id, { states });
  };
  await Promise.all([
    place(1, { payment: 'captured', fulfillment: 'fulfilled' }),
    place(999, { payment: 'voided' }),
  ]);

  const lines = [{ item: ITEM, quantity: 1, unit_price: { amount: '40.00', currency: 'SAR' } }];
  const unpaid = await shop.does('/orders', { currency: 'SAR', lines, payment: { method: 'bank' } });
  await shop.orders(unpaid, 'cancel');
  await shop.sanad.order(shop.id, unpaid.id, { status: 'cancelled' });
}

async function reserve(shop) {
  const lines = basket({ [ITEM]: 1 }, RIYADH);
  const { id } = await shop.does('/reservations', { lines, ttl_seconds: 1 });
  await eventually(async () => expect((await shop.get(`/reservations/${id}`)).state).toBe('expired'));
}

/** The demo has moved this order to Jeddah. */
async function relocate(shop, shift) {
  const [source, destination] = shift % 2 === 1 ? [JEDDAH, RIYADH] : [RIYADH, JEDDAH];
  const command = { source, destination, operation_key: `shift-${shift}`, reason: 'It ships sooner' };
  await shop.does('/orders/2005/relocations', command);
  const { id } = await shop.does('/orders/2005/relocations', command);
  await eventually(async () =>
    expect(await shop.get(`/relocations/${id}`)).toMatchObject({ state: 'confirmed' }),
  );
}

async function readHistory(shop) {
  const from = new Date(Date.now() - 30 * 86_400_000).toISOString().slice(0, 10);
  const { id } = await shop.does('/backfills', { from });
  await eventually(async () => expect((await shop.get(`/backfills/${id}`)).state).not.toBe('running'));
}
