import { inventoryCommands } from '@sanad/contracts';
import { SchemaCatalog } from '@sanad/messaging';
import { eventually, freshStoreId } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { openBus } from './bus';

/** One store's stock, through the API of a running Sanad. */
export class Shop {
  constructor(
    public sanad,
    public id,
  ) {}

  /** A store with no token, whose ledger owns its stock. */
  static async open(sanad, { locations = ['main'], stock_owner = 'ledger' } = {}) {
    const shop = new Shop(sanad, freshStoreId());
    const body = { id: shop.id, name: 'A', stock_owner };
    expect((await sanad.api('/v1/stores', { method: 'POST', body })).status).toBe(201);
    for (const id of locations) await shop.does('/locations', { id, name: `فرع ${id}` });
    return shop;
  }

  send(path, body = {}, method = 'POST', headers = {}) {
    return this.sanad.api(`/v1/stores/${this.id}${path}`, { method, body, headers });
  }

  /** The reply's body, which must be a success. */
  async does(...request) {
    const reply = await this.send(...request);
    expect(reply.status < 300 || reply.body).toBe(true);
    return reply.body;
  }

  /** The key of a new user whom the operator has invited, and who is therefore a second person to everybody. */
  async invitedKey(name, role) {
    const { id } = await this.does('/users', { name, role });
    const token = (await this.does(`/users/${id}/invitation`)).path.split('#')[1];
    const accepting = { method: 'POST', body: { token }, headers: { authorization: '' } };
    return (await this.sanad.api('/v1/invitations/accept', accepting)).body.secret;
  }

  /** A command at the order's version, which may move on by itself meanwhile. */
  async tells({ id }, command, body = {}, headers = {}) {
    for (;;) {
      const { version } = await this.get(`/orders/${id}`);
      const asked = { reason: 'asked', expected_version: version, ...body };
      const reply = await this.send(`/orders/${id}/${command}`, asked, 'POST', headers);
      if (reply.body.code !== 'stale_version' || body.expected_version) return reply;
    }
  }

  /** The reply's body, which must be a success. */
  async orders(...command) {
    const reply = await this.tells(...command);
    expect(reply.status < 300 || reply.body).toBe(true);
    return reply.body;
  }

  async get(path) {
    return (await this.sanad.api(`/v1/stores/${this.id}${path}`)).body;
  }

  all(path, query = '') {
    return this.sanad.all(`/v1/stores/${this.id}${path}`, `limit=200&${query}`);
  }

  move(item, delta, reason = 'receipt', more = {}) {
    return this.send('/stock/movements', { item, location: 'main', delta, reason, ...more });
  }

  async stock(quantities) {
    for (const [item, delta] of Object.entries(quantities))
      expect((await this.move(item, delta)).status).toBe(201);
    return this;
  }

  async level(item, location = 'main') {
    return (await this.get(`/stock?item=${item}&location=${location}`)).data[0];
  }

  reaches(item, expected, location = 'main') {
    return eventually(async () => expect(await this.level(item, location)).toMatchObject(expected));
  }

  cli(...args) {
    return this.sanad.cli(...args, '--store', this.id);
  }

  findings() {
    const text = 'SELECT kind, subject, detail FROM standing_findings WHERE store_id = $1 ORDER BY 1, 2';
    return this.sanad.sql('inventory', text, [this.id]);
  }

  async reconciles() {
    const { id } = await this.does('/stock/reconciliations');
    await eventually(async () =>
      expect((await this.get(`/stock/reconciliations/${id}`)).breaks).not.toBeNull(),
    );
    expect(await this.all(`/stock/reconciliations/${id}/breaks`)).toEqual([]);
  }

  async events(prefix) {
    await this.sanad.settled();
    return (await this.all('/events')).filter(({ type }) => type.startsWith(prefix));
  }

  /** Puts commands on the bus as an ERP would, each twice. */
  command(...commands) {
    const blank = { revision: null, lines: null, alternatives: null, ttl_seconds: null, reason: null };
    const bodies = commands.map(([action, reservation, order_id = null]) => {
      const about = { type: `reservation.${action}`, order_id, order: null, relocation: null };
      return { ...about, reservation: { ...blank, ...reservation } };
    });
    return this.publish(inventoryCommands, bodies);
  }

  async publish(topic, bodies) {
    const bus = await openBus(this.sanad);
    const records = bodies.map((body) => {
      const record = { event_id: randomUUID(), store_id: this.id, ...body };
      const value = SchemaCatalog.builtIn().encode(topic, record);
      const headers = { ce_id: record.event_id, ce_source: '/erp', ce_storeid: this.id };
      return { topic: topic.name, key: topic.keyOf(record), value, headers };
    });
    await bus.send([...records, ...records]);
    await bus.close();
  }
}

/** The header that makes a request a new one, though the same has been sent before. */
export const newKey = () => ({ 'idempotency-key': randomUUID() });

export const basket = (quantities, location = 'main') =>
  Object.entries(quantities).map(([item, quantity]) => ({ item, location, quantity }));
