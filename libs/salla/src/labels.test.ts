import { withoutContacts } from './attempts';
import { isSamePlace, shipmentMade } from './labels';

it("keeps a reply's ids to the digit, and none of its contacts", () => {
  const kept = withoutContacts(
    '{"success":true,"data":{"id":3440000000000000123,"ship_to":{"name":"A Person"}}}',
  );
  expect([shipmentMade(kept), kept.includes('A Person')]).toEqual(['3440000000000000123', false]);
});

it.each([
  [{ city: 'RIYADH', line: ' شارع 2345، الحي السلام 95128،, شارع عبدالله  ١٢,, الرياض' }, true],
  [{ line: 'شارع عبدالله 123' }, false],
  [{ postal_code: '95129' }, false],
])('holds an address against %j', (shown, isSame) => {
  const address = { city: 'الرياض', line: 'شارع عبدالله 12', postal_code: '95128' };
  expect(isSamePlace(address, { ...address, ...shown })).toBe(isSame);
});
