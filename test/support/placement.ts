import { ReferenceProvider, serveOverHttp } from '@sanad/payment-provider';
import { eventually } from '@sanad/testing';
import { ADMIN_KEY } from './sanad';
import { Shop } from './stock';

export const sar = (amount) => ({ amount, currency: 'SAR' });

const serving = new Set<AbortController>();
afterAll(() => serving.forEach((running) => running.abort()));

/** A store that takes orders from a channel of its own, and its payment provider. */
export class Channel extends Shop {
  provider = new ReferenceProvider('default');

  static async with(sanad, { units = 1_000, locations = ['main'], policy = undefined } = {}) {
    const channel = new Channel(sanad, (await Shop.open(sanad, { locations })).id);
    if (policy) await channel.does('/placement-policy', policy, 'PUT');
    return channel.stock({ dates: units });
  }

  /** Gives the way to stop it. */
  startProvider() {
    const running = new AbortController();
    serving.add(running);
    const served = serveOverHttp(
      this.provider,
      { url: this.sanad.url, key: ADMIN_KEY, storeId: this.id },
      running.signal,
      () => undefined,
    );
    return () => (running.abort(), served);
  }

  /** Two units at 50. */
  asks(more = {}, headers = {}) {
    const lines = [{ item: 'dates', quantity: 2, unit_price: sar('50.00') }];
    return this.send(
      '/orders',
      { currency: 'SAR', lines, payment: { method: 'mada' }, ...more },
      'POST',
      headers,
    );
  }

  async place(more = {}) {
    const reply = await this.asks(more);
    expect(reply).toMatchObject({ status: 201 });
    return reply.body;
  }

  comesTo({ id }, expected, part = '') {
    return eventually(async () => {
      const found = await this.get(`/orders/${id}${part}`);
      expect(found).toMatchObject(expected);
      return found;
    });
  }

  /** Its placement, once nothing is left to do. */
  ends(order, phase) {
    return this.comesTo(order, { phase, waiting: [] }, '/placement');
  }

  /** The order's next command, for a test that plays the provider by hand. */
  commandFor({ id }, type) {
    return eventually(async () => {
      const command = (await this.all('/payment-providers/default/commands')).find(
        (item) => item.order_id === id,
      );
      expect(command).toMatchObject({ type });
      return command;
    });
  }

  reports({ order_id, operation: { id, kind, amount } }, more = {}) {
    const report = { order_id, operation_id: id, kind, amount, outcome: 'succeeded', ...more };
    return this.does('/payment-providers/default/reports', { reports: [report] });
  }

  async answers(order, type, more = {}) {
    return this.reports(await this.commandFor(order, type), more);
  }

  finds(...kinds) {
    const text = 'SELECT kind FROM standing_findings WHERE store_id = $1 ORDER BY 1';
    return eventually(async () =>
      expect((await this.sanad.sql('orders', text, [this.id])).map(({ kind }) => kind)).toEqual(kinds),
    );
  }
}
