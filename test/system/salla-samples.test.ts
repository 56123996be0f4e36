// Replays Salla's published payloads, which are not ours to ship: SALLA_SAMPLES names their folder.
import { sized } from '@sanad/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUSES, Sanad } from '../support/sanad';

const { SALLA_SAMPLES } = process.env;

/** What an order payload says, read the plain way. Every sample is in riyals and Riyadh's time, with small ids. */
function statedOrder({ event, merchant, data }) {
  const order = event === 'order.status.updated' ? data.order : data;
  if (!event?.startsWith('order.') || !order.amounts) return [];
  const money = ({ amount, currency }) => ({ amount: amount.toFixed(2), currency });
  return {
    store: String(merchant),
    id: String(order.id),
    reference: String(order.reference_id),
    total: money(order.amounts.total),
    placed_at: new Date(`${order.date.date.replace(' ', 'T')}+03:00`).toISOString(),
    salla_status: { slug: order.status.slug },
    flags: [],
    lines: order.items.map(({ id, sku, name, quantity, amounts }) => ({
      ...{ id: String(id), sku: sku || null, name, quantity },
      unit_price: money(amounts.price_without_tax),
      discount: money(amounts.total_discount),
      tax: money(amounts.tax.amount),
    })),
  };
}

(SALLA_SAMPLES ? describe : describe.skip).each(BUSES.slice(0, sized(1, 2)))(
  "Salla's samples on the %s bus",
  (bus) => {
    let sanad, files, payloads;

    beforeAll(async () => {
      const folder = join(SALLA_SAMPLES, 'webhooks');
      files = readdirSync(folder).map((name) => join(folder, name));
      payloads = files.map((file) => JSON.parse(readFileSync(file, 'utf8')));
      sanad = await new Sanad(bus).start();
      expect(await sanad.cli('webhooks', 'send', ...files, ...files.toReversed())).toMatchObject({
        code: 0,
        stderr: '',
      });
      await sanad.settled();
    });
    afterAll(() => sanad.process.stop());

    it('stores each once, and parks only those with no envelope', async () => {
      const stored = await sanad.sql('ingress', 'SELECT event, outcome FROM deliveries ORDER BY id');
      const outcomeOf = (event) =>
        !event
          ? 'parked'
          : /^(order\.|shipment\.|store\.branch\.|app\.store\.authorize|app\.uninstalled)/.test(event)
            ? 'translated'
            : 'ignored';
      expect(stored).toEqual(
        payloads.map(({ event }) => ({ event: event ?? null, outcome: outcomeOf(event) })),
      );
      const { stdout } = await sanad.cli('dead-letters', 'list', '--json');
      expect(JSON.parse(stdout)).toMatchObject(
        payloads.filter(({ event }) => !event).map(() => ({ service: 'ingress' })),
      );
    });

    it('gives each order as its payload states it: by the API, on the topic and in the feed', async () => {
      const stated = payloads.flatMap(statedOrder);
      expect(stated.length).toBeGreaterThanOrEqual(4);
      const topic = await sanad.tail();
      for (const { store, ...order } of stated) {
        const newest = (events) =>
          events.findLast(({ data }) => data.store_id === store && data.order?.id === order.id).data.order;
        expect((await sanad.api(`/v1/stores/${store}/orders/${order.id}`)).body).toMatchObject(order);
        expect(newest(topic)).toMatchObject(order);
        expect(newest(await sanad.all(`/v1/stores/${store}/events`))).toMatchObject(order);
      }
    });

    it('gives each shipment, whether it came by itself or inside its order', async () => {
      const stated = payloads.flatMap(({ event, merchant, data }) =>
        (event?.startsWith('shipment.') ? [data] : (data?.shipments ?? [])).map((item) => [
          merchant,
          item.order_id ?? data.id,
          item,
        ]),
      );
      expect(stated.length).toBeGreaterThanOrEqual(2);
      for (const [store, order, { id, status, courier_name, shipping_number, ship_from, packages }] of stated)
        expect((await sanad.api(`/v1/stores/${store}/shipments/${id}`)).body).toMatchObject({
          ...{
            order_id: String(order),
            direction: 'outbound',
            salla_status: status,
            carrier_name: courier_name,
          },
          ...{ shipping_number, branch_id: String(ship_from.branch_id), picked_up_at: null },
          lines: packages.map(({ item_id, quantity }) => ({ line_id: String(item_id), quantity })),
        });
    });

    it('keeps tokens out of the databases and the log, and people out of the log and public events', async () => {
      const { data } = payloads.find(({ event }) => event === 'app.store.authorize');
      const stored = await sanad.everythingStored();
      const log = sanad.process.stdout + sanad.process.stderr;
      for (const token of [data.access_token, data.refresh_token]) expect(stored + log).not.toContain(token);
      const published = JSON.stringify([
        await sanad.tail(),
        await sanad.tail('--topic', 'sanad.shipments.events'),
      ]);
      for (const detail of ['Fake Person', 'Fake Street', '+966500000000']) {
        expect(stored).toContain(detail);
        expect(published + log).not.toContain(detail);
      }
    });
  },
);
