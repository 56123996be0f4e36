import { chooseLocations } from './choose-locations';

const location = (id, facts = {}) => ({ id, active: true, is_default: false, ...facts });
const LOCATIONS = [
  location('plain'),
  location('main', { is_default: true }),
  location('preferred', { takes_cod: false }),
  location('near', { city: 'الرياض', outside_salla: true }),
  location('closed', { active: false }),
  location('showroom', { holds_stock: false }),
  location('pickup', { ships: false }),
  location('excluded'),
];
const POLICY = { priority: ['preferred'], excluded: ['excluded'] };

it("prefers the customer's city, then the store's priorities, then its main branch", () => {
  expect(chooseLocations(LOCATIONS, POLICY, { method: 'mada', city: 'رياض' })).toEqual([
    'near',
    'preferred',
    'main',
    'plain',
  ]);
});

it('gives a cash-on-delivery order only to locations that take cash', () => {
  expect(chooseLocations(LOCATIONS, POLICY, { method: 'cod', city: null })).toEqual([
    'main',
    'plain',
    'near',
  ]);
});
