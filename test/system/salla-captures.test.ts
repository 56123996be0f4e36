// Replays real payloads, and ones built to match what live stores report. They sit beside the folder that SALLA_SAMPLES names.
import { SallaApi } from '@sanad/salla';
import { eventually } from '@sanad/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Merchant, WHY } from '../support/merchant';
import { sar } from '../support/placement';
import { Sanad } from '../support/sanad';

const { SALLA_SAMPLES } = process.env;

const pathOf = (...parts) => join(SALLA_SAMPLES, '..', ...parts);
const read = (...parts) => JSON.parse(readFileSync(pathOf(...parts), 'utf8'));
const money = ({ amount, currency }) => ({ amount: amount.toFixed(2), currency });

(SALLA_SAMPLES ? describe : describe.skip)("Salla's payloads from live stores", () => {
  let sanad;
  beforeAll(async () => {
    sanad = await new Sanad().start();
  });

  /** The order as its newest event has it, once it matches. */
  async function sends(webhooks, expected) {
    for (const webhook of webhooks) expect((await sanad.post(JSON.stringify(webhook))).status).toBe(200);
    await sanad.settled();
    const { merchant, data } = webhooks.at(-1);
    const [shop, id] = [new Merchant(sanad, String(merchant)), String(data.order_id ?? data.id)];
    await eventually(async () =>
      expect(
        (await shop.all('/events')).findLast((event) => event.data.order?.id === id).data.order,
      ).toMatchObject(expected),
    );
    return { shop, order: { id } };
  }

  it('become order events with the values that they state', async () => {
    const names = readdirSync(pathOf('captures')).filter((name) => name.startsWith('order.'));
    expect(names.length).toBeGreaterThanOrEqual(2);
    for (const webhook of names.map((name) => read('captures', name))) {
      const { id, reference_id, date, status, payment_method, amounts, items, customer, is_pending_payment } =
        webhook.data;
      const { shop, order } = await sends([webhook], {
        ...{ id: String(id), reference: String(reference_id), customer_id: String(customer.id) },
        ...{ complete: true, flags: [], payment_method, salla_status: { slug: status.slug } },
        placed_at: new Date(`${date.date.replace(' ', 'T')}+03:00`).toISOString(),
        total: money(amounts.total),
        subtotal: money(amounts.sub_total),
        shipping_cost: money(amounts.shipping_cost),
        tax: money(amounts.tax.amount),
        states: { payment: is_pending_payment ? 'pending' : 'captured' },
        payments: {
          captured: is_pending_payment ? sar('0.00') : money(amounts.total),
          refunded: sar('0.00'),
          cod: null,
        },
        lines: items.map((item) => ({
          ...{
            id: String(item.id),
            item: String(item.product.id),
            sku: item.sku || null,
            name: item.name,
            quantity: item.quantity,
          },
          unit_price: money(item.amounts.price_without_tax),
          total: money(item.amounts.total),
        })),
      });
      await shop.flags(order);
    }
  });

  it('have each credit note linked to its invoice', async () => {
    const [list, webhook] = [
      read('captures', 'invoices-list-2025.json'),
      read('captures', 'order.created-digital-2024.json'),
    ];
    const shown = ({ id, invoice_number, slug, invoice_reference_id, total, tax }) => ({
      ...{ id: String(id), number: invoice_number, total: money(total), tax: money(tax.amount) },
      ...{ kind: slug === 2 ? 'credit_note' : 'invoice', credited_invoice: invoice_reference_id },
    });
    const credited = list.data.filter(({ slug }) => slug === 2);
    expect(credited).toHaveLength(5);
    for (const { order_id } of credited) {
      const documents = list.data.filter((document) => document.order_id === order_id);
      const webhooks = documents.map((data) => ({ ...webhook, event: 'invoice.created', data }));
      await sends([{ ...webhook, data: { ...webhook.data, id: order_id } }, ...webhooks], {
        invoices: expect.arrayContaining(
          documents.map((document) => expect.objectContaining(shown(document))),
        ),
      });
    }

    const answer = { outcome: 'answered', status: 200, body: JSON.stringify(list), allowance: 1 };
    const page = await new SallaApi(() => Promise.resolve(answer), 'live', {}).invoices(1);
    expect([
      page.isLast,
      page.total,
      page.rows.filter(({ payment }) => payment.is_credit_note).length,
    ]).toEqual([false, 19, 5]);
  });

  it('leave a transfer pending while the store has not accepted it', async () => {
    await sends([read('samples', 'webhooks', 'order.created-2.json')], {
      states: { payment: 'pending' },
      payments: { captured: sar('0.00') },
    });
  });

  describe('as they were constructed', () => {
    /** A year earlier, so that their order does not depend on the time of the run. */
    const constructed = (...names) =>
      names.map((name) =>
        JSON.parse(
          readFileSync(pathOf('constructed', `${name}.json`), 'utf8')
            .replaceAll('2027', '2026')
            .replaceAll('Sat Jan', 'Fri Jan'),
        ),
      );
    const sequence = (name) => constructed(`${name}-1`, `${name}-2`, `${name}-3`);
    const paid = (captured, refunded) => ({ payments: { captured: sar(captured), refunded: sar(refunded) } });

    it.each([
      ['line-refunded', { ...paid('400.20', '200.10'), states: { payment: 'partially_refunded' } }, []],
      ['still-owed', paid('600.30', '50.00'), ['refund_due']],
      ['cash-with-deposit', { ...paid('50.00', '0.00'), amount_to_collect: sar('150.10') }, []],
      ['waiting-cash', { payment_method: 'cod', amount_to_collect: sar('200.10') }, []],
      ['foreign-currency', { flags: [], total: { currency: 'AED' } }, []],
      ['three-units', { lines: [{ tax: sar('78.30') }] }, []],
    ])('%s', async (name, expected, findings) => {
      const { shop, order } = await sends(
        /refunded|owed/.test(name) ? sequence(name) : constructed(name),
        expected,
      );
      await shop.flags(order, ...findings);
      const owed = await sanad.sql('orders', `SELECT detail FROM standing_findings WHERE subject = $1`, [
        `order:${order.id}`,
      ]);
      expect(owed).toEqual(
        findings.map(() => ({ detail: expect.stringContaining('SAR 150.10 is still owed') })),
      );
    });

    it('order-option', async () => {
      const { shop, order } = await sends(constructed('order-option'), {
        flags: [],
        options: [{ total: sar('23.00') }],
      });
      const asked = { lines: [{ id: '90160', quantity: 1 }], ...WHY };
      expect(await shop.does(`/orders/${order.id}/refunds?preview=true`, asked)).toMatchObject({
        amount: sar('200.10'),
      });
    });

    it('tabby', async () => {
      const { shop, order } = await sends(constructed('tabby'), paid('200.10', '0.00'));
      expect((await shop.refunds(order, '200.10')).body).toMatchObject({
        code: 'cannot_send',
        detail: expect.stringContaining('Tabby'),
      });
    });
  });
});
