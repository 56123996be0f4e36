import { withHandlingDefaults, withOrderDefaults } from './stored-defaults';

describe('an order that an earlier release stored', () => {
  const stored = { id: '1', lines: [{ id: '11', quantity: 2 }], total: { amount: '9.00', currency: 'SAR' } };

  it('gets the fields that orders and their lines have gained, and keeps its own', () => {
    expect(withOrderDefaults(stored)).toMatchObject({
      ...stored,
      charges: null,
      exchange_rate: null,
      lines: [{ id: '11', quantity: 2, vat_rate: null }],
    });
    expect(stored.lines).toEqual([{ id: '11', quantity: 2 }]);
  });

  it('is not copied once it lacks nothing', () => {
    const complete = withOrderDefaults(stored);
    expect(withOrderDefaults(complete)).toBe(complete);
  });

  it('gets the fields that its handling has gained', () => {
    expect(withHandlingDefaults({ chosen: true })).toMatchObject({ chosen: true, holds: [], moves: [] });
  });
});
