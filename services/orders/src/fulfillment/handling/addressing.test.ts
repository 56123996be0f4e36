import { addressOf } from './addressing';

const AT = '2026-03-01T09:00:00.000Z';
const NO_CODES = { short_address: null, building_number: null, additional_number: null };
const from = {
  country: 'SA',
  city: 'الرياض',
  district: 'العليا',
  street: 'أ',
  line: 'أ 1',
  postal_code: '12211',
  ...NO_CODES,
};
const to = {
  ...from,
  city: 'جدة',
  line: 'ب 7',
  short_address: 'JESA1234',
  building_number: '1234',
  additional_number: '5678',
};

it.each(['2026-03-01T09:00:01.000Z', '2026-03-02T09:00:00.000Z'])(
  "keeps a changed address's codes when Salla repeats it without them at %s, and takes any other address",
  (reportedAt) => {
    const after = (reported) => addressOf(reported, reportedAt, { address: { from, to, at: AT } });
    expect(after({ ...to, ...NO_CODES })).toEqual(to);
    for (const other of [
      { ...to, ...NO_CODES, line: 'ج 3' },
      { ...to, additional_number: '9999' },
    ])
      expect(after(other)).toEqual(other);
  },
);
