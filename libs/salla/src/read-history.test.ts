import { parsePayload } from './payload';
import { readHistory } from './read-history';

const read = (...entries) => {
  const rows = entries.map((entry, at) => ({
    id: at + 1,
    created_at: `2026-03-01 12:0${entries.length - at}:00`,
    ...entry,
  }));
  return readHistory('2001', parsePayload(Buffer.from(JSON.stringify(rows))).list(), new Date());
};

it.each([
  ['تم إرجاع مبلغ (35 ر.س)', 3_500],
  ['<b>تم ارجاع المبلغ</b> ( ٣٥٫٥ ر.س ) إلى العميل', 3_550],
  ['تم استرجاع مبلغ (1,250.75 SAR)', 125_075],
  ['تم إرجاع مبلغ (١٬٢٥٠ ريال)', 125_000],
  // Each of these is a refund whose amount is not known.
  ['تم إرجاع مبلغ (35,5 ر.س)', null],
  ['تم إرجاع مبلغ (35 د.إ)', null],
  ['تم إرجاع مبلغ (0 ر.س)', null],
  ['تم إرجاع المبلغ للعميل (طلب 5001)', null],
])('reads the refund in the note "%s"', (note, minor) => {
  expect(read({ note })).toMatchObject([
    {
      kind: 'refund_note',
      id: '2001 1',
      at: '2026-03-01T09:01:00.000Z',
      amount: minor && { minor, currency: 'SAR' },
    },
  ]);
});

it.each(['سيتم إرجاع مبلغ (35 ر.س)', 'لم يتم إرجاع مبلغ (35 ر.س)', 'العميل يطلب إرجاع مبلغ (35 ر.س)', null])(
  'takes "%s" for no refund',
  (note) => expect(read({ note })).toEqual([]),
);

it('gives the status from which an order was cancelled, and keeps no note', () => {
  const [cancelled, inProgress, delivered] = ['ملغي', 'قيد التنفيذ', 'تم التوصيل'].map((status) => ({
    status,
    note: 'اتصل بمحمد',
  }));
  const found = read(cancelled, cancelled, inProgress, delivered);
  expect(found).toMatchObject([{ kind: 'status_before_cancel', status: 'in_progress' }]);
  expect(JSON.stringify(found)).not.toContain('محمد');
  expect(read(inProgress, cancelled, delivered)).toEqual([]);
});
