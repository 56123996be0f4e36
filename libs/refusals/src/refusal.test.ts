import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOG } from './all-catalogs';
import { refusalText, refuse } from './refusal';

const namesIn = (text) => [...new Set(text.match(/\{\w+\}/g))].filter((name) => name !== '{field}').sort();

describe('refusals', () => {
  it('carry a code, parameters and a field, and read in both languages', () => {
    const refusal = refuse('location_unknown', { field: 'from', location: 'Abha' });
    expect([refusal.status, refusal.code, refusal.params.field]).toEqual([422, 'invalid_request', 'from']);
    expect(refusal.detail).toBe("from is Abha, which is not one of the store's locations");
    expect(refusalText(refusal.reason, refusal.params, 'ar')).toBe('الموقع Abha ليس من مواقع المتجر');
  });

  it("keep a parameter's text as it is", () => {
    expect(refuse('order_not_found', { order: '{store} $&', store: 7 }).detail).toBe(
      'There is no order {store} $& in store 7',
    );
  });

  it('have an Arabic text that names no parameter which the English one lacks', () => {
    const faulty = Object.entries(CATALOG).filter(
      ([, { en, ar }]) =>
        !/\p{Script=Arabic}/u.test(ar) || namesIn(ar).some((name) => !namesIn(en).includes(name)),
    );
    expect(faulty).toEqual([]);
  });

  it('are each declared in one catalog', () => {
    const folder = join(__dirname, 'catalogs');
    const declared = readdirSync(folder).flatMap((file) =>
      Object.values(jest.requireActual(join(folder, file))).flatMap(Object.keys),
    );
    expect(declared.sort()).toEqual(Object.keys(CATALOG).sort());
  });
});
