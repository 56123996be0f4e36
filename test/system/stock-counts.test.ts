import { writeTable } from '@sanad/tabular';
import { sized } from '@sanad/testing';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Sanad, scratchFolder } from '../support/sanad';
import { basket, Shop } from '../support/stock';

let sanad;
beforeAll(async () => (sanad = await new Sanad().start()));

const onHand = async (shop) => (await shop.all('/stock')).map(({ on_hand }) => on_hand);

async function labelled(skus, options = {}) {
  const shop = await Shop.open(sanad, options);
  const lines = Object.entries(skus).map(([item, sku]) => ({ item, sku, location: 'main', quantity: 10 }));
  await shop.does('/stock/counts', { lines });
  return shop;
}

function saved(content, name = 'stock.csv') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

describe('a count', () => {
  it('allows for what has moved since, and never overrules a later one', async () => {
    const shop = await labelled({ tea: 'T' });
    const moment = async () => new Date(await setTimeout(5, Date.now())).toISOString();
    const [earlier, as_of] = [await moment(), await moment()];
    await shop.move('tea', -3, 'sale');
    const count = (quantity, time) =>
      shop.does('/stock/counts', { as_of: time, lines: [{ sku: 'T', quantity }] });
    expect(await count(8, as_of)).toMatchObject({
      state: 'applied',
      differences: [{ item: 'tea', expected: 10 }],
    });
    expect((await count(8, as_of)).differences).toEqual([]);
    expect((await count(50, earlier)).differences).toMatchObject([{ outcome: 'superseded' }]);
    expect(await onHand(shop)).toEqual([5]);
    expect(
      (await shop.send('/stock/counts', { as_of: '2999-01-01', lines: basket({ tea: 1 }) })).body.errors,
    ).toMatchObject([{ field: 'as_of' }]);
  });

  it('is booked even where it leaves a reservation short', async () => {
    const shop = await labelled({ tea: 'T' });
    await shop.move('tea', 4, 'block');
    await shop.does('/reservations', { lines: basket({ tea: 5 }) });
    await shop.does('/stock/counts', { lines: basket({ tea: 3 }) });
    expect(await shop.level('tea')).toMatchObject({ on_hand: 3, blocked: 3, reserved: 0, short: 5 });
    expect(await shop.findings()).toMatchObject([{ kind: 'stock_shortage' }]);
  });

  it('is held whole if a change is implausible, until a person reviews it', async () => {
    const shop = await labelled({ a: 'A', b: 'B' });
    const { id, state } = await shop.does('/stock/counts', { lines: basket({ a: 11, b: 10_000 }) });
    expect([state, await onHand(shop), await shop.findings()]).toMatchObject([
      'held',
      [10, 10],
      [{ kind: 'count_held' }],
    ]);
    await shop.move('a', -2, 'sale');
    expect((await shop.cli('stock', 'counts', id, '--approve')).stdout).toContain('is applied');
    await shop.does(`/stock/counts/${id}/approve`);
    expect([await onHand(shop), await shop.findings()]).toEqual([[9, 10_000], []]);
    expect((await shop.send(`/stock/counts/${id}/reject`)).status).toBe(409);
  });

  it('takes a whole catalogue, and holds a feed of zeros', async () => {
    const shop = await Shop.open(sanad);
    const name = 'x'.repeat(sized(190, 40));
    const lines = (quantity) =>
      Array.from({ length: sized(5_000, 50_000) }, (_, n) => ({ item: `i${n}`, name, quantity }));
    expect((await shop.does('/stock/counts', { lines: lines(5) })).state).toBe('applied');
    expect((await shop.does('/stock/counts', { lines: lines(0).slice(0, 20) })).state).toBe('held');
    const tooMany = await shop.send('/stock/counts', { lines: Array(50_001).fill({}) });
    expect([tooMany.status, tooMany.body.detail]).toEqual([422, expect.stringContaining('50000')]);
    await shop.reconciles();
  });
});

describe('a stock file', () => {
  it('shows its differences first, is applied once, and reads the same as people save it', async () => {
    const shop = await labelled({ a: '007', b: 'B-1', c: 'C' });
    const file = saved(
      '\uFEFFجرد مارس\r\n\r\nرمز المنتج;الفرع;الكمية\r\n007;فرع main;١٢\r\n;;\r\nb-1;main;7,0\r\nC;main;10\r\n',
    );
    const { stdout } = await shop.cli('stock', 'import', file);
    expect(stdout).toMatch(/4 +a +007 +main +10 +12 +\+2\n6 +b +B-1 +main +10 +7 +-3\n1 of 3 rows agree/);
    expect(await onHand(shop)).toEqual([10, 10, 10]);

    expect(await shop.cli('stock', 'import', file, '--yes')).toMatchObject({ code: 0 });
    await shop.move('a', -1, 'sale');
    expect((await shop.cli('stock', 'import', file, '--yes')).stdout).toContain('these rows were imported');
    expect(await onHand(shop)).toEqual([11, 7, 10]);

    // A spreadsheet has made a number of the SKU.
    const sheet = saved(
      await writeTable('xlsx', [
        ['SKU', 'Qty'],
        [7, 4],
      ]),
      'stock.xlsx',
    );
    await shop.cli('stock', 'import', sheet, '--yes');
    expect(await onHand(shop)).toEqual([4, 7, 10]);
  });

  it('takes no total for an item', async () => {
    const shop = await labelled({ a: 'A', b: 'B' });
    const importing = (rows) => shop.cli('stock', 'import', saved(`item,qty\n${rows}`), '--yes');
    await importing('a,3\nSubtotal,3\nb,4\nsub-total,4\nالإجمالي,7');
    expect((await importing('a,5\nTotal,6')).stderr).toContain('Row 3 looks like a total');
    expect(await onHand(shop)).toEqual([3, 4]);
  });

  it('is refused whole, with the row of each fault', async () => {
    const shop = await labelled({ a: 'TWIN', b: 'TWIN', c: 'C' }, { locations: ['main', 'annex'] });
    const faultsOf = async (rows) => {
      const { code, stderr } = await shop.cli(
        'stock',
        'import',
        saved(`sku,location,quantity\n${rows}`),
        '--yes',
      );
      return [code, ...stderr.trim().split('\n  ').slice(1)];
    };
    expect(await faultsOf('C,main,1\n\nTWIN,main,1\nZ,main,1\nC,moon,1\nC,,1\nC,main,2\nC,annex,-1')).toEqual(
      [
        1,
        'Row 4: sku "TWIN" matches both a and b. Give the item\'s id',
        'Row 5: sku "Z" matches no item. To add one, give its id too',
        'Row 6: location "moon" is not one of the store\'s locations',
        'Row 7: location must be given, since the store does not have exactly one',
        'Row 8: item is counted at that location in row 2 too',
        'Row 9: quantity must be a whole number from 0 to 1000000',
      ],
    );
    const twin = await shop.send('/stock/counts', {
      lines: [{ item: 'Blue shirt', sku: 'C', location: 'main', quantity: 4 }],
    });
    expect(twin.body.detail).toBe('lines.0.item "Blue shirt" is not known, and its SKU is that of item c');
    expect(await faultsOf('C,main,1.5\nC,annex,')).toEqual([
      1,
      'Row 2: quantity "1.5" is not a whole number',
      'Row 3: quantity is blank. Write 0 for none, or take the row out',
    ]);
    expect(await onHand(shop)).toEqual([10, 10, 10]);
  });

  it('is exported in either format and language with formulas as text, and imports as no change', async () => {
    const shop = await labelled({ a: '=1+1', '0012': '007' });
    const [csv, xlsx] = ['out.csv', 'out.xlsx'].map((name) => join(scratchFolder(), name));
    await Promise.all([shop.cli('stock', 'export', csv), shop.cli('stock', 'export', xlsx, '--arabic')]);
    expect(readFileSync(csv, 'utf8').split('\n')).toEqual([
      '\uFEFFitem,sku,name,location,location_name,on_hand,reserved,blocked,available',
      '0012,007,,main,فرع main,10,0,0,10',
      "a,'=1+1,,main,فرع main,10,0,0,10",
      '',
    ]);
    for (const file of [csv, xlsx])
      expect((await shop.cli('stock', 'import', file)).stdout).toMatch(/^2 of 2 rows agree/);
  });
});
