import { answerWaiting } from '@sanad/payment-provider';
import { eventually } from '@sanad/testing';
import { Channel, sar } from '../support/placement';
import { ADMIN_KEY, Sanad } from '../support/sanad';

let sanad;
beforeAll(async () => {
  sanad = await new Sanad('embedded', {
    SANAD_PROVIDER_TIMEOUT_SECONDS: '1',
    SANAD_PROVIDER_CHECK_SECONDS: '2',
  }).start();
});

const pays = (shop, { id }, amount = '100', reference = 'POS-1') =>
  shop.does(`/orders/${id}/payments`, { amount: sar(amount), reference, method: 'mada' });

const explanationOf = (shop, { id }, kind, language = 'en') =>
  eventually(async () => {
    const { body } = await sanad.api(`/v1/stores/${shop.id}/orders/${id}/explanation`, {
      headers: { 'accept-language': language },
    });
    expect(body.discrepancies).toMatchObject([{ kind }]);
    return body;
  });

describe('in a store whose payment provider has never answered, an order', () => {
  it.concurrent('says that none is set up, goes on once it is paid, and is never charged', async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place();
    await shop.finds('payment_provider_missing');
    const { summary, pending, next_actions } = await explanationOf(shop, order, 'payment_provider_missing');
    expect(summary).toContain('no payment provider is set up');
    expect(pending).toMatchObject([{ step: 'payment' }]);
    expect(next_actions[0].command).toContain(`sanad payments record ${order.id}`);
    expect((await explanationOf(shop, order, 'payment_provider_missing', 'ar')).summary).toContain(
      'مزوّد دفع',
    );

    await pays(shop, order, '40');
    await shop.finds('payment_provider_missing');
    await pays(shop, order, '60', 'POS-2');
    await shop.ends(order, 'confirmed');
    await shop.finds();

    await answerWaiting(shop.provider, { url: sanad.url, key: ADMIN_KEY, storeId: shop.id });
    expect(await shop.all('/payment-providers/default/commands')).toEqual([]);
    expect(shop.provider.payments.size).toBe(0);
    await shop.comesTo(order, { status: 'in_progress', payments: { captured: sar('100.00') } });
  });

  it.concurrent('has an approval voided that comes after its payment was recorded', async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place();
    await shop.finds('payment_provider_missing');
    const query = await shop.commandFor(order, 'payment.query');
    await pays(shop, order);
    await shop.ends(order, 'confirmed');
    await shop.reports(query, { reference: 'A-1' });
    const { operations } = await shop.get(`/orders/${order.id}/payments`);
    expect(operations).toMatchObject([{ kind: 'authorize' }, { kind: 'void', concerns: 'A-1' }]);
  });

  it.concurrent(
    'has its withdrawn authorization asked about again once a provider has answered',
    async () => {
      const shop = await Channel.with(sanad);
      const order = await shop.place();
      await shop.commandFor(order, 'payment.query');
      await pays(shop, order);
      const { event_id } = await shop.commandFor(order, 'payment.query');
      const next = await shop.place();
      await shop.answers(next, 'payment.query', { outcome: 'declined' });
      await eventually(async () =>
        expect((await shop.commandFor(order, 'payment.query')).event_id).not.toBe(event_id),
      );
    },
  );

  it.concurrent('says so while it is queued too, and is charged once a provider starts', async () => {
    const shop = await Channel.with(sanad, { policy: { silence_seconds: 1 } });
    const first = await shop.place();
    await shop.finds('payment_provider_missing');
    const later = [await shop.place(), await shop.place()];
    await shop.finds(...Array(3).fill('payment_provider_missing'));
    shop.startProvider();
    for (const order of [first, ...later]) await shop.comesTo(order, { states: { payment: 'captured' } });
    await shop.finds();
  });

  it.concurrent('names that as the cause when it times out, and leaves nothing open', async () => {
    const shop = await Channel.with(sanad, { policy: { max_age_seconds: 5 } });
    const { stop } = await shop.ends(await shop.place(), 'cancelled');
    expect(stop).toEqual({ reason: 'timed_out', detail: expect.stringContaining('No payment provider') });
    await shop.finds();
  });

  it.concurrent('goes on hold if its recorded payment is reversed', async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place();
    const { entries } = await pays(shop, order);
    await shop.ends(order, 'confirmed');
    await shop.does(`/orders/${order.id}/payments/${entries[0].id}/reversal`, { reason: 'Wrong order' });
    await shop.comesTo(order, { status: 'on_hold', stop_reason: 'payment_reversed' });
  });
});

it.concurrent(
  'with a provider that is only down, an outcome stays unknown until it is reviewed',
  async () => {
    const shop = await Channel.with(sanad);
    const stopProvider = shop.startProvider();
    await shop.ends(await shop.place(), 'confirmed');
    await stopProvider();
    const order = await shop.place();
    await shop.finds('payment_outcome_unknown');

    await pays(shop, order);
    await shop.comesTo(order, { status: 'in_progress', states: { payment: 'captured' } });
    const { proposed_fix } = await eventually(async () => {
      const [finding] = (await explanationOf(shop, order, 'payment_outcome_unknown')).discrepancies;
      expect(finding).toMatchObject({
        severity: 'warning',
        detail: expect.stringContaining('no longer needs'),
      });
      return finding;
    });
    const [, id] = /^sanad refund review (\S+)/.exec(proposed_fix.command);
    expect(
      await shop.cli('refund', 'review', id, '--failed', '--reason', 'Not at the provider'),
    ).toMatchObject({
      code: 0,
    });
    await shop.ends(order, 'confirmed');
    await shop.finds();
  },
);
