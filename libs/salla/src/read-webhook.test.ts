import { anOrder, minutesLater } from '@sanad/testing';
import fc from 'fast-check';
import { TooDeeplyNested } from './payload';
import { readWebhook } from './read-webhook';
import { sampleWebhook } from './sample-webhook';

const ARRIVAL = new Date(minutesLater(60));
const read = (body) => readWebhook(Buffer.from(body), ARRIVAL);
const observe = (extra, event = 'order.created', order = {}) =>
  read(sampleWebhook(event, anOrder(order), extra)).observation;
const sar = (minor) => ({ minor, currency: 'SAR', rounded: false });

function edited(edit, event = 'order.created') {
  const envelope = JSON.parse(sampleWebhook(event, anOrder({})).toString());
  edit(envelope);
  return read(JSON.stringify(envelope));
}

it.each(
  `created updated status.updated cancelled refunded deleted products.updated payment.updated coupon.updated
   total.price.updated shipping.address.updated customer.updated shipment.creating shipment.created
   shipment.cancelled shipment.return.creating shipment.return.created shipment.return.cancelled`.split(
    /\s+/,
  ),
)('translates order.%s', (name) => {
  const webhook = read(sampleWebhook(`order.${name}`, anOrder({})));
  expect(webhook).toMatchObject({ outcome: 'translated', storeId: '1001', orderId: '2001' });
  expect(webhook.observation.fields.total).toEqual(sar(20413));
});

it('keeps ids of 19 digits that come as bare numbers', () => {
  const line = { ...anOrder({}).lines[0], id: '9223372036854775807', productId: '3440000000000000003' };
  const body = sampleWebhook(
    'order.created',
    anOrder({ storeId: '3440000000000000001', id: '3440000000000000002', lines: [line] }),
  );
  expect(body.toString()).toContain('"id":3440000000000000002,');
  expect(read(body)).toMatchObject({
    storeId: '3440000000000000001',
    orderId: '3440000000000000002',
    observation: { lines: [{ id: '9223372036854775807', product_id: '3440000000000000003' }] },
  });
});

it('reads the same from quoted numbers, whole numbers with a point, a byte-order mark and CRLF as from the clean body', () => {
  const clean = sampleWebhook('order.created', anOrder({})).toString();
  const quoted = clean.replace(/(?<=":)[\d.]+(?=[,}])/g, '"$&"');
  expect(quoted).toContain('"merchant":"1001"');
  expect(read(quoted)).toEqual(read(clean));
  expect(read(clean.replace(/(?<=":)\d+(?=[,}])/g, '$&.0'))).toEqual(read(clean));
  expect(read(`\uFEFF${clean.replaceAll(',"', ',\r\n\t"')}\r\n`)).toEqual(read(clean));
});

it('replaces NUL and lone surrogates in text, and keeps Arabic and emoji', () => {
  expect(observe({ items: [{ id: 1, name: 'تمر\0 \ud83d 🌴' }] }).lines[0].name).toBe('تمر\uFFFD \uFFFD 🌴');
});

it('takes any spelling of "nothing", anywhere but the ids that it needs, as absent', () => {
  const pathsOf = (value, path) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsOf(value[key], [...path, key])])
      : [];
  const envelope = JSON.parse(sampleWebhook('order.created', anOrder({})).toString());
  const paths = pathsOf(envelope.data, ['data']).filter(
    (path) => !/^data\.(items\.\d\.)?id$/.test(path.join('.')),
  );
  expect(paths.length).toBeGreaterThan(80);
  for (const path of paths) {
    for (const nothing of [null, false, '', [], {}]) {
      const webhook = edited(
        (copy) => (path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = nothing),
      );
      expect([path, webhook.cause]).toEqual([path, undefined]);
    }
  }
});

it('parks, and never throws, whatever JSON stands in an order', () => {
  const field = fc.constantFrom(
    'status',
    'amounts',
    'items',
    'customer',
    'shipping',
    'shipments',
    'date',
    'features',
    'currency',
  );
  const property = fc.property(field, fc.jsonValue({ maxDepth: 4 }), (name, value) => {
    expect(['translated', 'parked']).toContain(edited(({ data }) => (data[name] = value)).outcome);
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});

it.each([
  ['data.id is missing', (envelope) => (envelope.data = [])],
  ['merchant is missing', (envelope) => delete envelope.merchant],
  ['merchant is not an id', (envelope) => (envelope.merchant = '3.44e18')],
  ['data.id is not an id', ({ data }) => (data.id = '1\0')],
  ['data.amounts.total is not a decimal number', ({ data }) => (data.amounts.total.amount = 'twelve')],
  ['data.amounts.total is not in an ISO 4217 currency', ({ data }) => (data.amounts.total.currency = 'ريال')],
  ['data.items.1.quantity is not a whole number of units', ({ data }) => (data.items[1].quantity = -1)],
  ["data.items.1.id repeats an earlier line's id", ({ data }) => (data.items[1].id = 11)],
  ['data.date is not a date and time', ({ data }) => (data.date = '01/02/2026')],
])('parks a body where %s', (cause, edit) => {
  expect(edited(edit)).toMatchObject({ outcome: 'parked', event: 'order.created', cause });
});

it('says where a body stops being JSON, and quotes none of it', () => {
  expect(read('{"access_token":"SECRET" x}').cause).toBe('The body is not JSON: it breaks at character 26');
});

it('takes 64 levels of nesting and refuses 65', () => {
  expect(read('['.repeat(64) + ']'.repeat(64)).outcome).toBe('parked');
  expect(() => read('['.repeat(65) + ']'.repeat(65))).toThrow(TooDeeplyNested);
});

it.each([{ first_name: 'عميل', last_name: 'تجريبي' }, { name: 'عميل تجريبي' }, { full_name: 'عميل تجريبي' }])(
  "reads the customer's name from %j",
  (customer) => {
    expect(observe({ customer }).fields.customer_name).toBe('عميل تجريبي');
  },
);

it('lets nothing incidental hold up an order', () => {
  const odd = {
    customer: { id: 'a b' },
    shipments: 'none',
    draft: 'no',
    amounts: { total: 1, tax: { percent: 'n/a' } },
  };
  expect(observe(odd).fields).toMatchObject({
    customer_id: null,
    draft: null,
    tax_percent: null,
    total: sar(100),
  });
});

it('keeps a cause short, whatever the keys in the body', () => {
  expect(edited(({ data }) => (data.items = { ['9'.repeat(100_000)]: { name: 'x' } })).cause).toBe(
    'data.items.0.id is missing',
  );
});

it('ignores an event about something else, and parks an order event that it does not know', () => {
  expect(edited((envelope) => (envelope.event = 'coupon.applied'))).toEqual({
    outcome: 'ignored',
    event: 'coupon.applied',
    storeId: '1001',
  });
  expect(edited((envelope) => (envelope.event = 'order.gift.wrapped')).cause).toBe(
    'order.gift.wrapped is not an order event that this release knows',
  );
});

describe('the stamp', () => {
  const stampOf = (updatedAt, entryAt, sentAt) =>
    edited((envelope) => {
      envelope.data.order.updated_at = updatedAt;
      envelope.data.created_at = entryAt;
      envelope.created_at = sentAt;
    }, 'order.status.updated').observation.stamp;

  it("is the order's own time, else the status entry's, else the envelope's", () => {
    expect(stampOf(minutesLater(1), minutesLater(2), minutesLater(3))).toBe(minutesLater(1));
    expect(stampOf(null, minutesLater(2), minutesLater(3))).toBe(minutesLater(2));
    expect(stampOf(null, null, minutesLater(3))).toBe(minutesLater(3));
    expect(stampOf(null, null, 'soon')).toBeNull();
  });

  it('is never more than five minutes ahead of its arrival', () => {
    expect(stampOf(minutesLater(65), null, null)).toBe(minutesLater(65));
    expect(stampOf(minutesLater(66), null, minutesLater(66))).toBeNull();
    expect(stampOf(minutesLater(66), null, minutesLater(3))).toBe(minutesLater(3));
  });
});

it.each([
  [{ id: 7, name: 'قيد التغليف', slug: 'in_progress' }, 'in_progress'],
  [{ id: 7, name: 'قيد التغليف', slug: 'wrapping', parent: { id: 1939592358 } }, 'in_progress'],
  [{ id: 7, name: 'عند الباب', original: { id: 349994915 }, parent: { id: 1298199463 } }, 'delivering'],
  [{ id: 814202285, name: 'في الطريق' }, 'shipped'],
  [{ slug: 'cancelled' }, 'canceled'],
  ['تم التوصيل', 'delivered'],
  [{ id: 7, name: 'جديد', slug: 'quarantined' }, null],
])('reads the status %j as %s', (status, stage) => {
  expect(observe({ status }).fields).toMatchObject({ stage, status: { known: stage !== null } });
});

describe('the list of lines', () => {
  it('is whole in an order, but not in a parcel or with a blank entry', () => {
    expect(observe({}).lines_are).toBe('all');
    expect(observe({}, 'order.shipment.created').lines_are).toBe('parcel');
    expect(observe({ items: [{ id: 11 }, null] })).toMatchObject({
      lines_are: 'some',
      lines: [{ id: '11' }],
    });
  });

  it('is empty only when the subtotal agrees', () => {
    expect(observe({ items: [] }).lines_are).toBe('some');
    expect(observe({}, 'order.updated', { lines: [] }).lines_are).toBe('all');
  });
});

it("does not take a return's address for the order's", () => {
  expect(observe({}, 'order.shipment.return.created').fields).toMatchObject({
    address: null,
    receiver: null,
    return_label: 'created',
  });
});
