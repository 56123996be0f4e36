import { postingsOf } from '../journal/postings';
import { vatByRate, vatReturnOf, VatSums } from '../vat/vat-report';
import { vatTotalsOf } from '../vat/vat-totals';
import { BookedOrder, on, PLACED_AT } from './books.test-support';

const [A, B] = [
  { id: 'a', price: 10_000 },
  { id: 'b', price: 20_000 },
];
const DATES = { id: 'dates', price: 10_000, quantity: 2, rate: 0 };
const SHIPPING = { kind: 'shipping', price: 2_000 };

const sumsOf = ({ books }, month = '') =>
  new VatSums(vatTotalsOf(books.documents.filter(({ date }) => date.startsWith(month))));
const ratesOf = (order, month = '') =>
  vatByRate(sumsOf(order, month)).map(({ rate, net, vat }) => [rate, net.amount, vat.amount]);
const linesOf = ({ lines }) =>
  lines.map(({ kind, quantity, gross }) => `${quantity} ${kind} ${gross.amount}`);

const permutations = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((first) =>
        permutations(items.filter((other) => other !== first)).map((rest) => [first, ...rest]),
      );

describe('the invoice', () => {
  it('is not posted until the order is paid, shipped or invoiced in Salla', () => {
    expect(new BookedOrder([A]).publish().documents).toEqual([]);
    expect(new BookedOrder([A]).pay(11_500, on('03-02')).documents).toEqual(['03-02 invoice 115.00/15.00']);
    expect(new BookedOrder([A]).ship(on('03-03')).documents).toEqual(['03-03 invoice 115.00/15.00']);
    expect(new BookedOrder([A]).issue('invoice', 11_500, 1_500, on('03-04')).documents).toEqual([
      '03-04 invoice 115.00/15.00',
    ]);
  });

  it('lists a free line, and is followed by another when a free line is added', () => {
    const [GIFT, SAMPLE] = ['gift', 'sample'].map((id) => ({ id, price: 0 }));
    const order = new BookedOrder([A, GIFT])
      .ship(on('03-02'))
      .change(on('03-03'), { lines: [A, GIFT, SAMPLE] });
    expect(order.books.documents.map(linesOf)).toEqual([
      ['1 goods 115.00', '1 goods 0.00'],
      ['1 goods 0.00'],
    ]);
  });

  it("is dated by the store's day", () => {
    expect(new BookedOrder([A]).ship('2026-03-31T21:00:00.000Z').documents).toEqual([
      '04-01 invoice 115.00/15.00',
    ]);
  });

  it('includes the edits from before the sale', () => {
    const order = new BookedOrder([A, B])
      .publish()
      .change(on('03-02'), { lines: [A] })
      .ship(on('03-03'));
    expect(order.documents).toEqual(['03-03 invoice 115.00/15.00']);
  });

  it('waits for the rest of a part payment, unless the store has taken the order', () => {
    const order = Object.assign(new BookedOrder([A]), { fields: { status: 'awaiting_payment' } }).pay(3_000);
    expect(order.documents).toEqual([]);
    expect(order.change(on('03-05'), { fields: {} }).documents).toEqual(['03-01 invoice 115.00/15.00']);
  });

  it("moves to the month of Salla's invoice if that is learnt later, and counts as a sale in that month alone", () => {
    const order = new BookedOrder([A]).ship(on('04-02')).issue('invoice', 11_500, 1_500, on('03-30'));
    expect([ratesOf(order, '2026-03'), order.unresolved]).toEqual([[['15.00', '100.00', '15.00']], []]);
    expect(vatReturnOf(sumsOf(order, '2026-04'))[0]).toMatchObject({
      sales: { amount: '0.00' },
      adjustments: { amount: '0.00' },
    });
  });

  it('stays where it is if that month has been closed', () => {
    const order = Object.assign(new BookedOrder([A]), { closed: ['2026-03'] }).ship(on('04-02'));
    expect(order.issue('invoice', 11_500, 1_500, on('03-30')).documents).toEqual([
      '04-02 invoice 115.00/15.00',
    ]);
  });

  it('is taken back if its shipment was a mistake', () => {
    const order = new BookedOrder([A]).ship(on('03-03')).change(on('03-04'), {}, { shipped_at: null });
    expect(order.books.documents.map(({ type, reason }) => [type, reason])).toEqual([
      ['invoice', 'sale'],
      ['credit_note', 'correction'],
    ]);
  });

  it('is not posted while the VAT is unknown, and the order is listed', () => {
    const order = Object.assign(new BookedOrder([A]), { fields: { charges: null, complete: false } }).pay();
    expect([order.documents, order.unresolved]).toEqual([[], ['order_unread']]);
    expect(order.change(PLACED_AT, { fields: { charges: null } }).unresolved).toEqual(['vat_unknown']);
    order.change(on('04-09'), { fields: {} });
    expect([order.documents, order.unresolved]).toEqual([['03-01 invoice 115.00/15.00'], []]);
  });

  it('has a visible rounding line, which a full credit takes back', () => {
    const order = new BookedOrder([A], [{ kind: 'rounding', price: -1 }]).pay();
    order.change(on('03-02'), {}, { cancelled_at: on('03-02') });
    expect(order.books.documents.map(linesOf)).toEqual(Array(2).fill(['1 goods 115.00', '0 rounding -0.01']));
  });
});

describe('an edit, its refund and its credit note', () => {
  const STEPS = {
    edit: (order) => order.change(on('03-05'), { lines: [A] }),
    refund: (order) => order.refund(23_000, on('03-05')),
    refundByLine: (order) => order.refund(23_000, on('03-05'), { b: 1 }),
    creditNote: (order) => order.issue('credit_note', 23_000, 3_000, on('03-05')),
  };

  it.each([
    ...permutations(['edit', 'refund', 'creditNote']),
    ...permutations(['edit', 'refundByLine', 'creditNote']),
  ])('are one reduction, in the order %s, %s, %s', (...names) => {
    const order = new BookedOrder([A, B]).pay().issue('invoice', 34_500, 4_500, PLACED_AT);
    for (const name of names)
      expect(STEPS[name](order).documents).toEqual([
        '03-01 invoice 345.00/45.00',
        '03-05 credit_note 230.00/30.00',
      ]);
    expect([ratesOf(order), order.unresolved]).toEqual([[['15.00', '100.00', '15.00']], []]);
    expect(order.books.documents.map(({ salla_number }) => salla_number)).toEqual(['S-1', 'S-2']);
  });

  it('move to the right rate once the edit shows which line a refund was for', () => {
    const order = new BookedOrder([B, DATES])
      .pay()
      .refund(20_000, on('03-02'))
      .change(on('03-03'), { lines: [B] });
    expect(ratesOf(order)).toEqual([
      ['15.00', '200.00', '30.00'],
      ['0.00', '0.00', '0.00'],
    ]);
  });

  it('are a credit note and a further invoice if a line is swapped for another', () => {
    const order = new BookedOrder([A]).pay().change(on('04-03'), { lines: [{ ...A, id: 'c' }] });
    expect(order.documents.slice(1)).toEqual([
      '04-03 credit_note 115.00/15.00',
      '04-03 invoice 115.00/15.00',
    ]);
  });
});

describe('a refund', () => {
  it('first settles what is owed, and only the rest is goodwill', () => {
    const order = new BookedOrder([A, B]).pay().change(on('03-02'), { lines: [A] });
    expect(order.unresolved).toEqual(['customer_owed']);
    order.refund(25_300, on('03-03'));
    expect([order.documents.slice(1), order.unresolved]).toEqual([
      ['03-02 credit_note 230.00/30.00', '03-03 credit_note 23.00/3.00'],
      [],
    ]);
    expect(
      order.books.settlements.map(({ settlement }) =>
        settlement.settles.map((part) => [part.document_id, part.amount.amount]),
      ),
    ).toEqual([
      [['2001-1', '345.00']],
      [
        ['2001-2', '230.00'],
        ['2001-3', '23.00'],
      ],
    ]);
  });

  it('of an overpayment is no reduction', () => {
    expect(new BookedOrder([A]).pay(20_000).refund(8_500, on('03-02')).documents).toHaveLength(1);
  });

  it.each([
    [10_000, ['1 goods 100.00'], '0.00'],
    [10_803, ['1 goods 100.00', '0 shipping 5.35', '0 cod_fee 2.68'], '1.05'],
  ])('of %i for one box of zero-rated dates credits that box', (minor, lines, vat) => {
    const order = new BookedOrder([B, DATES], [SHIPPING, { kind: 'cod_fee', price: 1_000 }]).pay();
    const creditNote = order.refund(minor, on('03-02'), { dates: 1 }).books.documents[1];
    expect([linesOf(creditNote), creditNote.vat.amount, creditNote.credited_invoice]).toEqual([
      lines,
      vat,
      '2001-1',
    ]);
  });

  it('that is reversed is taken back in its own month, with its settlement', () => {
    const order = new BookedOrder([A])
      .pay()
      .refund(2_300, on('03-09'))
      .post('reversal', 2_300, on('05-01'), { concerns: 'entry-2' });
    expect(order.documents.slice(1)).toEqual(['03-09 credit_note 23.00/3.00', '03-09 invoice 23.00/3.00']);
    expect(vatReturnOf(sumsOf(order))[0]).toMatchObject({
      sales: { amount: '100.00' },
      adjustments: { amount: '0.00' },
    });
    expect(order.books.settlements.at(-1).settlement).toMatchObject({
      date: '2026-03-09',
      reverses: 'entry-2',
      amount: { amount: '-23.00' },
    });
  });

  it.each([
    [{ amount: null }, 'refund_amount_unknown'],
    [{ set_aside: 'It is in USD' }, 'payment_set_aside'],
  ])('with %j books nothing, and is listed', (more, kind) => {
    const order = new BookedOrder([A]).pay().post('refund', 100, on('03-02'), more);
    expect([order.documents.length, order.books.settlements.length, order.unresolved]).toEqual([
      1,
      1,
      [kind],
    ]);
  });
});

describe('goods that come back', () => {
  const cashOrder = () => new BookedOrder([{ id: 'a', price: 20_000, quantity: 2 }]);
  const BOTH = [{ id: 'a', quantity: 2 }];

  it('are credited in the month of a refused parcel, whichever webhook comes first', () => {
    const returned = (order) => order.change(on('04-03'), {}, { returned_at: on('04-03') });
    for (const order of [returned(cashOrder().ship(on('03-30'))), returned(cashOrder()).ship(on('03-30'))])
      expect(order.documents).toEqual(['03-30 invoice 460.00/60.00', '04-03 credit_note 460.00/60.00']);
  });

  it('are credited once an unpaid parcel is back, and invoiced again if it is sent again', () => {
    const order = cashOrder()
      .ship(on('03-30'))
      .takeBack(BOTH, on('04-03'), { undelivered: true, resolution: 'none' });
    order.fields = { handling: { ...order.order.handling, reships: [{ withdrawn: false, lines: BOTH }] } };
    expect(order.publish(on('05-02')).documents.slice(1)).toEqual([
      '04-03 credit_note 460.00/60.00',
      '05-02 invoice 460.00/60.00',
    ]);
  });

  it('take their share of shipping, so that the refund adds no second credit note', () => {
    const order = new BookedOrder([A, B], [SHIPPING])
      .pay()
      .ship(on('03-02'))
      .takeBack([{ id: 'a', quantity: 1 }], on('03-09'));
    order.refund(12_267, on('03-10'), { a: 1 });
    expect([order.books.documents.slice(1).map(linesOf), order.unresolved]).toEqual([
      [['1 goods 115.00', '0 shipping 7.67']],
      [],
    ]);
  });

  it.each(['replace', 'none'])('leave the sale as it is if the return is settled with %s', (resolution) => {
    const order = cashOrder().pay().ship(on('03-02')).takeBack(BOTH, on('03-09'), { resolution });
    expect(order.change(on('03-10'), {}, { returned_at: on('03-10') }).documents).toHaveLength(1);
  });

  it("follow Salla's credit note if it marks the order returned and credits a part", () => {
    const order = cashOrder()
      .pay()
      .issue('invoice', 46_000, 6_000, PLACED_AT)
      .change(on('03-09'), {}, { returned_at: on('03-09') });
    order.issue('credit_note', 23_000, 3_000, '2026-03-08T21:00:00.000Z').refund(23_000, on('03-10'));
    expect([ratesOf(order), order.unresolved]).toEqual([
      [['15.00', '200.00', '30.00']],
      ['salla_document_differs'],
    ]);
  });

  it("are not invoiced again when Salla's invoice and credit note are read after the return", () => {
    const order = cashOrder()
      .pay()
      .change(on('03-09'), {}, { returned_at: on('03-09') });
    order.invoices.push({
      id: '1',
      number: 'S-1',
      kind: 'invoice',
      issued_at: PLACED_AT,
      total: order.money(46_000),
      tax: order.money(6_000),
    });
    order.issue('credit_note', 46_000, 6_000, on('03-10'));
    expect(order.documents).toEqual(['03-01 invoice 460.00/60.00', '03-09 credit_note 460.00/60.00']);
  });

  it('are invoiced again, when that happens, if a cancelled order is opened again', () => {
    const order = cashOrder()
      .pay()
      .change(on('03-09'), {}, { cancelled_at: on('03-09') })
      .change(on('04-02'), {}, { cancelled_at: null });
    order.change(on('05-02'), {}, { cancelled_at: on('03-09') });
    expect(order.documents.map((text) => text.split(' ', 2).join(' '))).toEqual([
      '03-01 invoice',
      '03-09 credit_note',
      '04-02 invoice',
      '05-02 credit_note',
    ]);
  });
});

describe("Salla's documents", () => {
  const invoiced = (lines = [A, B]) => {
    const order = new BookedOrder(lines).pay();
    return order.issue('invoice', order.total, order.booked('vat'), PLACED_AT);
  };

  it('show at which rate a refund by amount was', () => {
    const order = invoiced([B, DATES])
      .refund(10_000, on('03-02'))
      .issue('credit_note', 10_000, 0, on('03-02'));
    expect([ratesOf(order), order.unresolved]).toEqual([
      [
        ['15.00', '200.00', '30.00'],
        ['0.00', '100.00', '0.00'],
      ],
      [],
    ]);
  });

  it.each([
    [
      'salla_invoice_missing',
      34_500,
      () => Object.assign(new BookedOrder([A, B]), { fields: { salla_status: { slug: 'completed' } } }).pay(),
    ],
    ['salla_credit_note_missing', 32_200, () => invoiced().refund(2_300, on('03-02'))],
    ['salla_document_doubled', 34_500, () => invoiced().issue('invoice', 34_500, 4_500, on('03-02'))],
    [
      'salla_document_doubled',
      32_200,
      () =>
        invoiced()
          .refund(2_300, on('03-02'))
          .issue('credit_note', 2_300, 300, on('03-02'))
          .issue('credit_note', 2_300, 300, on('03-03')),
    ],
    [
      'salla_document_differs',
      34_500,
      () => new BookedOrder([A, B]).pay().issue('invoice', 30_000, 3_913, on('03-02')),
    ],
    [
      'salla_document_differs',
      34_500,
      () => new BookedOrder([A, B]).pay().issue('invoice', 34_500, 0, on('03-02')),
    ],
    ['salla_document_differs', 34_500, () => invoiced().issue('credit_note', 40_000, 5_217, on('03-02'))],
  ])('raise %s, and leave %i charged', (kind, gross, build) => {
    const order = build();
    expect([order.unresolved, order.booked('gross')]).toEqual([[kind], gross]);
  });

  it('may cancel an invoice and issue another', () => {
    const order = invoiced()
      .change(on('03-02'), { lines: [A] })
      .refund(23_000, on('03-02'));
    order.issue('credit_note', 34_500, 4_500, on('03-03')).issue('invoice', 11_500, 1_500, on('03-03'));
    expect([order.booked('gross'), order.unresolved]).toEqual([11_500, []]);
  });
});

describe('late news', () => {
  it('is posted in the first open month after its own, and shows its own day', () => {
    const order = new BookedOrder([A]).pay();
    order.closed = ['2026-01', '2026-03', '2026-04', '2026-06'];
    order.refund(2_300, on('03-20'));
    const late = { date: '2026-05-01', original_date: '2026-03-20' };
    expect([order.books.documents[1], order.books.settlements[1].settlement]).toMatchObject([late, late]);
  });

  it("gives a document Salla's number and its items, unless its month is closed", () => {
    const labelsIf = (closed) => {
      const order = Object.assign(new BookedOrder([A]).pay(), { closed });
      const [document] = order
        .change(PLACED_AT, { lines: [{ ...A, item: '9001' }] })
        .issue('invoice', 11_500, 1_500, on('03-02')).books.documents;
      return [document.salla_number, document.lines[0].item];
    };
    expect([labelsIf([]), labelsIf(['2026-03'])]).toEqual([
      ['S-1', '9001'],
      [null, null],
    ]);
  });
});

it("dates a past order's documents by when they happened, or else by its last change, as an estimate", () => {
  const order = new BookedOrder([A, B])
    .pay()
    .refund(2_300, on('03-09'))
    .change(on('04-20'), {}, { cancelled_at: on('04-20') });
  expect(
    order
      .load(on('09-01'))
      .books.documents.map(({ date, reason, is_date_estimated }) => [date, reason, is_date_estimated]),
  ).toEqual([
    ['2026-03-01', 'sale', false],
    ['2026-03-09', 'refund', false],
    ['2026-04-20', 'cancellation', true],
  ]);
});

describe('a foreign order', () => {
  const inDinars = (fields) =>
    Object.assign(new BookedOrder([{ id: 'a', price: 10_125, rate: 0 }], [], 'KWD'), { fields });

  it('is an export, in SAR at its own rate, even once its address is erased', () => {
    const order = inDinars({ exchange_rate: '12.2', destination_country: 'KW' }).pay();
    order.change(on('04-01'), { fields: { exchange_rate: '12.2', destination_country: null } });
    expect(vatReturnOf(sumsOf(order)).map(({ category, sales }) => [category, sales.amount])).toEqual([
      ['standard', '0.00'],
      ['zero_rated', '0.00'],
      ['export', '123.53'],
    ]);
    expect(postingsOf(order.books.documents[0])).toEqual([
      { account: 'receivable', vat_rate: null, minor: 10_125, sar: 12_353 },
      { account: 'sales', vat_rate: '0.00', minor: -10_125, sar: -12_353 },
    ]);
  });

  it('has no figures in SAR until its rate is known, and then has them in its own month', () => {
    const order = inDinars({ destination_country: 'KW' }).pay();
    expect([vatByRate(sumsOf(order))[0].in_sar, order.unresolved]).toEqual([null, ['exchange_rate_unknown']]);
    order.change(on('05-01'), { fields: { exchange_rate: '12.2', destination_country: 'KW' } });
    expect(vatByRate(sumsOf(order, '2026-03'))).toMatchObject([
      {
        sales: { net: { amount: '10.125' } },
        adjustments: { net: { amount: '0.000' } },
        in_sar: { net: { amount: '123.53' } },
      },
    ]);
    expect(order.books.settlements.map(({ settlement }) => settlement.amount_sar?.amount)).toEqual([
      undefined,
      undefined,
      '123.53',
    ]);
  });
});
