// Reads Salla's published replies, which are not ours to ship: SALLA_SAMPLES names their folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readWriteReply, refusalOf } from './attempts';
import { refundTransaction } from './payments';
import { readRefreshReply, readUnauthorized } from './read-auth-replies';
import { readWebhook } from './read-webhook';
import { relocateStock } from './relocation';
import { SallaApi } from './salla-api';
import { setActualTime } from './shipments';
import { changeQuantities, refusedChanges } from './stock';

const { SALLA_SAMPLES } = process.env;

const sample = (name) => readFileSync(join(SALLA_SAMPLES, 'api', `${name}.json`), 'utf8');
const sar = (minor) => ({ minor, currency: 'SAR' });

/** Answers each path with its body, under the status that the body names. */
function sallaGiving(bodies) {
  const send = async ({ path }) => ({
    outcome: 'answered',
    status: JSON.parse(bodies[path]).status,
    body: bodies[path],
    allowance: 60,
  });
  return new SallaApi(send, 'live', {});
}

(SALLA_SAMPLES ? describe : describe.skip)("Salla's sample of", () => {
  it('transactions, invoices, and the replies to a refund', async () => {
    const salla = sallaGiving({
      '/transactions': sample('transactions-list'),
      '/orders/invoices': sample('invoices-list'),
      '/orders/invoices/1128904162': sample('invoice-details'),
    });
    const transactions = await salla.transactions({ status: 'paid' }, 2);
    expect(transactions).toMatchObject({
      total: 19,
      rows: [
        {
          orderId: '413420930',
          payment: {
            id: '19940416533',
            status: 'paid',
            method: 'mada',
            amount: sar(12_100),
            at: '2024-07-04T00:33:36.000Z',
          },
        },
        { orderId: '637894790', payment: { status: 'canceled' } },
      ],
    });
    expect(JSON.stringify(transactions)).not.toMatch(/xxxxxx|Fake/);
    expect((await salla.invoices(1)).rows[0].payment).toMatchObject({
      status: 'Credit Note',
      number: null,
      amount: sar(116_150),
      tax: sar(15_150),
    });
    expect(await salla.invoice('1128904162')).toMatchObject({
      orderId: '1152394206',
      payment: { number: '1' },
    });
    const data = readFileSync(join(SALLA_SAMPLES, 'webhooks', 'invoice.created-data-only.json'), 'utf8');
    expect(
      readWebhook(Buffer.from(`{"event": "invoice.created", "merchant": 1, "data": ${data}}`), new Date()),
    ).toMatchObject({
      orderId: '1783506836',
      payment: { number: '633544', amount: sar(91_197), tax: sar(11_895), at: '2025-05-19T09:05:05.000Z' },
    });
    expect(refundTransaction('1', { amount: '10.10', currency: 'SAR' }).body).toBe(
      '{"action":"refund","amount":10.10,"currency":"SAR"}',
    );
    const replies = ['transaction-update', 'transaction-update-422-2', 'transaction-update-404'].map(sample);
    expect(replies.map((body) => readWriteReply(JSON.parse(body).status, body))).toEqual([
      'accepted',
      'rejected',
      'rejected',
    ]);
  });

  it('a shipment, its tracking history, and the replies to its update', async () => {
    const salla = sallaGiving({
      '/shipments/362985662': sample('shipment-details'),
      '/shipments/362985662/tracking': sample('shipment-tracking'),
    });
    const { sighting, shows } = await salla.shipment('362985662');
    expect(shows).toEqual({});
    expect(sighting).toMatchObject({
      ...{
        order_id: '560695738',
        is_return: false,
        status: 'creating',
        carrier_id: '814202285',
        carrier_name: 'DHL',
      },
      ...{
        shipping_number: null,
        tracking_number: null,
        branch_id: '1723506348',
        created_at: '2023-01-12T11:19:08.000Z',
      },
      lines: [{ line_id: null, sku: '6ytrrhrhr', quantity: 2 }],
    });
    const tracked = await salla.tracking('362985662');
    expect(tracked.history).toHaveLength(4);
    expect(tracked.history[0]).toEqual({ status: 'delivering', at: '2023-04-06T08:57:51.000Z' });

    const { shipment_number } = JSON.parse(sample('shipment-update-request'));
    expect(JSON.parse(setActualTime(tracked, 'picked_up', 'then').body)).toEqual({
      shipment_number,
      status: 'delivering',
      actual_picked_up_at: 'then',
    });
    expect([
      readWriteReply(200, sample('shipment-update')),
      readWriteReply(422, sample('shipment-update-422')),
    ]).toEqual(['accepted', 'rejected']);
  });

  it('a list of quantities', async () => {
    const { rows } = await sallaGiving({ '/products/quantities': sample('quantities-list') }).quantities(
      '1',
      1,
    );
    expect(rows.slice(0, 4).map(({ item, sku, quantity }) => [item, sku, quantity])).toEqual([
      ['532443002', '250-SS', 40],
      ['357354565:1141551363', null, null],
      ['357354565:299356172', null, null],
      ['1730800454:442024243', 'sam-ssd-128g', 127],
    ]);
  });

  it('a relocation, its acceptance and its refusals', () => {
    const asked = JSON.parse(sample('order-relocate-request'));
    const inText = JSON.parse(JSON.stringify(asked).replace(/\d{5,}/g, '"$&"'));
    expect(JSON.parse(relocateStock('7', inText).body)).toEqual(asked);
    expect(relocateStock('7', { source: '3440000000000000017', destination: '2' }).body).toBe(
      '{"source":3440000000000000017,"destination":2}',
    );
    const [moved, forbidden, invalid] = ['', '-403', '-422'].map((end) => sample(`order-relocate${end}`));
    expect([
      readWriteReply(200, moved),
      readWriteReply(403, forbidden),
      readWriteReply(422, invalid),
    ]).toEqual(['accepted', 'rejected', 'rejected']);
    expect([refusalOf(forbidden), refusalOf(invalid)]).toEqual([
      JSON.parse(forbidden).error.message,
      `alert.invalid_fields; items.0.id: ${JSON.parse(invalid).error.fields['items.0.id'][0]}`,
    ]);
  });

  it("the branch of an order's shipments", async () => {
    const { data } = JSON.parse(sample('shipment-details'));
    const others = [
      { ...data, type: 'return' },
      { ...data, status: 'cancelled' },
      { ...data, packages: [], ship_from: { branch_id: 5 } },
    ];
    const salla = sallaGiving({
      '/shipments': JSON.stringify({ status: 200, data: [data, data, ...others] }),
    });
    expect(await salla.shipmentBranches('7')).toEqual({ 1723506348: 4, 5: null });
  });

  it('a change of quantities, its acceptance and its refusal', () => {
    const { identifer, quantity, branch, ...rest } = JSON.parse(sample('quantities-bulk-request'))
      .products[2];
    expect(
      JSON.parse(changeQuantities(branch, [{ item: `1:${identifer}`, delta: -quantity }]).body).products,
    ).toEqual([{ identifer, quantity, branch, ...rest, reason_id: undefined }]);
    const [accepted, refused] = [sample('quantities-bulk'), sample('quantities-bulk-422')];
    const replies = [
      [201, accepted],
      [422, refused],
      [201, accepted.slice(0, 40)],
      [504, '<html>'],
    ];
    expect(replies.map((reply) => readWriteReply(...reply))).toEqual([
      'accepted',
      'rejected',
      'unknown',
      'unknown',
    ]);
    expect(refusedChanges(refused)).toEqual([0]);
  });

  it('a list of orders', async () => {
    expect(
      await sallaGiving({ '/orders': sample('orders-list') }).listOrders({ sort_by: 'id-asc' }, 1),
    ).toMatchObject({
      total: 2,
      page: 1,
      lastPage: 1,
      rows: [
        {
          orderId: '1017120475',
          observation: {
            stamp: null,
            lines: [],
            proves: { paid: false },
            fields: {
              reference: '40497536',
              placed_at: '2022-06-16T11:48:20.000Z',
              total: sar(5_500),
              stage: 'under_review',
              status: { custom_id: '986688842' },
              payment_method: 'bank',
              physical: true,
            },
          },
        },
        {
          orderId: '1013578136',
          observation: {
            proves: { paid: false },
            fields: { total: sar(0), stage: 'canceled', payment_method: null },
          },
        },
      ],
    });
  });

  it.each([
    [
      'order-items',
      {
        id: '365435777',
        sku: 'sam-ssd-256g',
        quantity: 1,
        unit_price: sar(15_000),
        tax: sar(2_250),
        tax_percent: '15.00',
        product_id: null,
      },
    ],
    ['order-items-2', { id: '829577603', sku: null, quantity: 1, unit_price: sar(10_000), tax: sar(1_500) }],
  ])('an order, with %s and a shipment', async (items, line) => {
    // Salla prints no list of shipments, only one by itself.
    const shipment = JSON.parse(sample('shipment-details'));
    const salla = sallaGiving({
      '/orders/418149270': sample('order-details-light'),
      '/orders/items': sample(items),
      '/shipments': JSON.stringify({ ...shipment, data: [shipment.data] }),
    });
    expect((await (await salla.order('418149270')).observeWhole()).observation).toMatchObject({
      stamp: '2024-02-15T08:23:05.000Z',
      lines: [line],
      lines_are: 'all',
      proves: { paid: true, shipped: false },
      fields: {
        reference: '3879219',
        stage: 'completed',
        status: { custom_id: '1633436842' },
        placed_at: null,
        placed_at_per_entry: '2024-02-15T05:23:05.000Z',
        subtotal: sar(25_000),
        shipping_cost: sar(1_304),
        tax: sar(3_946),
        discounts: [{ code: 'kb123', amount: sar(1_500) }],
        total: sar(30_250),
        customer_phone: '+966500000000',
        branch_id: '1723506348',
        has_label: false,
        address: { country: 'KW', city: 'ABBASIYA', postal_code: '11111' },
      },
    });
  });

  it.each(['order-histories-404', 'order-status-update-404'])(
    'an order that is not there: %s',
    async (name) => {
      expect(await sallaGiving({ '/orders/1': sample(name) }).order('1')).toBeNull();
    },
  );

  it('the store, and its branches', async () => {
    const salla = sallaGiving({ '/store/info': sample('store-info'), '/branches': sample('branches-list') });
    expect(await salla.storeInfo()).toEqual({ id: '1305146709', name: 'dev-wofftr4xsra5xtlv' });
    const stated = JSON.parse(sample('branches-list')).data;
    const branches = await salla.branches();
    expect(branches.map(({ id, name }) => [id, name])).toEqual(
      stated.map(({ id, name }) => [String(id), name]),
    );
    expect(branches.slice(0, 2)).toMatchObject([
      {
        id: '1846327032',
        type: 'branch',
        active: true,
        is_default: true,
        takes_cod: true,
        holds_stock: null,
        city: 'CAIRO',
      },
      { id: '1005180409', is_default: false },
    ]);
  });

  it.each([
    ['order-statuses', { id: '863076598', slug: 'payment_pending', name: 'في انتظار الدفع', custom: true }],
    ['order-statuses-2', { id: '1473353380', slug: 'payment_pending', name: 'بإنتظار الدفع', custom: false }],
  ])('statuses: %s', async (name, first) => {
    const statuses = await sallaGiving({ '/orders/statuses': sample(name) }).statuses();
    expect([statuses[0], statuses.length]).toEqual([first, JSON.parse(sample(name)).data.length]);
  });

  it.each(['webhook-subscribe', 'webhook-subscribe-2'])('subscriptions, and %s', async (name) => {
    const salla = sallaGiving({ '/webhooks': sample('webhooks-list'), '/webhooks/subscribe': sample(name) });
    expect(await salla.subscriptions()).toEqual([
      {
        id: '831980095',
        name: 'Customer Login',
        event: 'customer.login',
        url: 'https://example.com/webhook',
        hasRule: true,
        strategy: null,
      },
    ]);
    await expect(
      salla.subscribe('order.created', 'https://example.com', 'signature', 's'),
    ).resolves.toBeUndefined();
  });

  it.each([
    ['error-401-token-invalid', { cause: 'invalid_token' }],
    ['error-401-user-deleted', { cause: 'user_deleted' }],
    ['error-401-user-inactive', { cause: 'user_inactive' }],
    ['oauth-invalid-grant', { cause: 'token_reused' }],
    ['order-status-update-401', { cause: 'missing_scope', scope: 'orders.read_write' }],
  ])('a 401: %s', (name, cause) => {
    expect(readUnauthorized(sample(name))).toEqual(cause);
  });

  it('a refresh token that was used twice', () => {
    expect(readRefreshReply(401, sample('oauth-invalid-grant'), new Date())).toEqual({ outcome: 'refused' });
  });
});
