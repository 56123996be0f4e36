import { eventually, freshStoreId, minutesLater } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { drained, firstArrivals, recordsOn, TIMEOUT_MS, withKafkaAdmin } from './outboxes';

const SENDERS = 4;
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** Waits until this many members share the group's partitions, each with some. */
export const groupHas = (sanad, service, count) =>
  eventually(async () => {
    const { groups } = await withKafkaAdmin(sanad, (admin) => admin.describeGroups([`sanad-${service}`]));
    expect([groups[0].state, groups[0].members.length]).toEqual(['Stable', count]);
  }, TIMEOUT_MS);

/** Keeps changing the same orders by webhook, so that each has changes on both sides of whatever happens meanwhile. */
export class OrderTraffic {
  storeId = freshStoreId();
  /** By order, how many changes were acknowledged. */
  private changes = new Map();
  private isOver = false;
  private sending;

  /** `ingresses` gives the instances that may be posted to. */
  constructor(orders, ingresses) {
    const ids = upTo(orders).map(String);
    const shareOf = (sender) => ids.filter((_id, at) => at % SENDERS === sender - 1);
    this.sending = Promise.all(upTo(SENDERS).map((sender) => this.send(shareOf(sender), ingresses)));
  }

  private async send(ids, ingresses) {
    for (let change = 1; !this.isOver; change++) {
      for (const id of ids) {
        const lines = [
          { id: '11', productId: '91', sku: 'DATES', name: 'تمر', quantity: change, unitPriceMinor: 100 },
        ];
        const order = { storeId: this.storeId, id, reference: id, updatedAt: minutesLater(change), lines };
        // Salla, too, sends again what was not acknowledged.
        await eventually(() =>
          ingresses()
            .at(change % ingresses().length)
            .postOrder(order),
        );
        this.changes.set(id, change);
        await setTimeout(40);
      }
    }
  }

  async expectAllInOrder(sanad) {
    this.isOver = true;
    await this.sending;
    await sanad.settled();
    await drained(sanad, ['ingress', 'orders']);
    const store = `/v1/stores/${this.storeId}`;

    const observations = await recordsOn(sanad, 'sanad.internal.observations');
    const ids = observations
      .filter(({ headers }) => headers.ce_storeid === this.storeId)
      .map(({ headers }) => headers.ce_id);
    const handled = await sanad.sql('orders', 'SELECT FROM inbox WHERE message_id = ANY ($1)', [ids]);
    expect(handled).toHaveLength([...this.changes.values()].reduce((sum, count) => sum + count));

    const orders = await sanad.all(`${store}/orders`);
    expect(new Map(orders.map(({ id, lines }) => [id, lines[0].quantity]))).toEqual(this.changes);

    const versions = Object.fromEntries(orders.map(({ id, version }) => [id, upTo(version)]));
    const versionsIn = (events) =>
      firstArrivals(
        events
          .filter(({ type }) => type.startsWith('order.'))
          .map(({ subject, data }) => [subject, data.aggregate_version]),
      );
    expect(versionsIn(await sanad.tail('--store', this.storeId))).toEqual(versions);
    expect(versionsIn(await sanad.all(`${store}/events`))).toEqual(versions);
  }
}
