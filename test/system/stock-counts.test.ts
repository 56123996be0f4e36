import { writeTable } from '@sanad/tabular';
import { sized } from '@sanad/testing';
import { aWorkbookOf, rowsFrom } from '@sanad/testing/workbook';
import { encode } from 'iconv-lite';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ADMIN_KEY, Sanad, scratchFolder } from '../support/sanad';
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

  it('takes a whole catalog, and holds a feed of zeros', async () => {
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
    expect(await shop.cli('stock', 'import', file, '--yes')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('these rows were imported'),
    });
    await shop.move('a', -1, 'sale');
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
      '\uFEFFitem,sku,name,location,location_name,on_hand,reserved,blocked,available,exported',
      expect.stringMatching(/^0012,007,,main,فرع main,10,0,0,10,10 at \d{4}-.*Z$/),
      expect.stringMatching(/^a,'=1\+1,,main,فرع main,10,0,0,10,10 at /),
      '',
    ]);
    for (const file of [csv, xlsx])
      expect((await shop.cli('stock', 'import', file)).stdout).toMatch(/^2 of 2 rows agree/m);
  });
});

async function upload(shop, content, query = '') {
  const reply = await fetch(`${sanad.url}/v1/stores/${shop.id}/stock/count-files?${query}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/octet-stream' },
    body: content,
  });
  return { status: reply.status, body: await reply.json() };
}

const imports = (shop, content, ...options) =>
  shop.cli('stock', 'import', saved(content), '--yes', ...options);

describe("a merchant's own count sheet", () => {
  const TWO_BRANCHES = { locations: ['main', 'jeddah'] };

  it.each([
    ['English', 'SKU,Qty,Counted qty,Variance\nT-1,10,7,-3'],
    ['Arabic', 'رمز المنتج,الرصيد,الكمية الفعلية\nT-1,10,7'],
    ['other words', 'SKU,Stock,Physical count\nT-1,10,7'],
  ])('is read from the counted column, not the book column, in %s', async (_, file) => {
    const shop = await labelled({ tea: 'T-1' });
    const { body } = await upload(shop, file);
    expect(await onHand(shop)).toEqual([7]);
    expect(body.file.sheets).toMatchObject([{ columns: { quantity: file.split(/[,\n]/)[2] } }]);
  });

  it('asks which of two columns is meant, and takes the answer', async () => {
    const shop = await labelled({ tea: 'T-1' });
    const file = 'SKU,Qty,First count,Recount,Shelf\nT-1,10,7,8,B2';
    expect(await upload(shop, file)).toMatchObject({
      status: 422,
      body: { code: 'bad_file', question: { about: 'quantity', choices: ['First count', 'Recount'] } },
    });
    expect(await imports(shop, file)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--column quantity="Recount"'),
    });
    const preview = await upload(shop, file, 'preview=true&column=quantity%3DFirst+count');
    expect(preview.body.differences).toMatchObject([{ quantity: 7, row: 2 }]);
    expect((await imports(shop, file, '--column', 'quantity=Recount')).stdout).toContain(
      'Read sku from "SKU", quantity from "Recount". Not read: "Qty", "First count", "Shelf".',
    );
    expect(await onHand(shop)).toEqual([8]);
  });

  it.each(['Store', 'Branch name'])('has its location read from a column called %s', async (header) => {
    const shop = await labelled({ tea: 'T-1' }, TWO_BRANCHES);
    await upload(shop, `SKU,${header},Qty\nT-1,Jeddah,4`, 'location=main');
    expect(await shop.all('/stock')).toMatchObject([
      { location: 'jeddah', on_hand: 4 },
      { location: 'main', on_hand: 10 },
    ]);
  });

  it('has a sheet for each branch', async () => {
    const shop = await labelled({ tea: 'T-1' }, TWO_BRANCHES);
    const sheets = { Main: rowsFrom('SKU,Qty\nT-1,5'), Jeddah: rowsFrom('Count\nQty,SKU\n9,T-1') };
    const { stdout } = await imports(shop, aWorkbookOf(sheets));
    expect(await onHand(shop)).toEqual([9, 5]);
    expect(stdout).toMatch(/Sheet "Main": read[^]*Sheet "Jeddah": read[^]*Jeddah 3 +tea/);
    sheets.Jeddah.push(['1', 'T-2']);
    expect((await upload(shop, aWorkbookOf(sheets))).body.detail).toMatch(/Sheet "Jeddah", row 4: sku "T-2"/);
  });

  it('is saved as Windows-1256', async () => {
    const shop = await labelled({ tea: 'T-1' });
    await upload(shop, encode('معرف الصنف,اسم الصنف,الكمية\r\ncardamom,هيل,3\r\n', 'windows-1256'));
    expect(await shop.level('cardamom')).toMatchObject({ name: 'هيل', on_hand: 3 });
  });

  it('is told which column it lacks', async () => {
    const { body } = await upload(await labelled({ tea: 'T-1' }), 'SKU,Tally marks\nT-1,3');
    expect(body.detail).toMatch(/has no "quantity" column.*"SKU", "Tally marks"/);
    expect(body.detail).not.toContain('UTF');
  });

  it("is refused if it has last week's numbers and stock has moved, until it is called new", async () => {
    const shop = await labelled({ tea: 'T-1' });
    const file = 'SKU,Qty\nT-1,12';
    await upload(shop, file);
    await shop.move('tea', -3, 'sale');
    expect(await imports(shop, file)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('--as-of now'),
    });
    expect(await upload(shop, file)).toMatchObject({ status: 409, body: { code: 'count_repeated' } });
    expect(await onHand(shop)).toEqual([9]);
    expect(await imports(shop, file, '--as-of', 'now')).toMatchObject({ code: 0 });
    expect(await onHand(shop)).toEqual([12]);
  });
});

describe('an export that is imported after a sale', () => {
  async function exportedBeforeASale() {
    const shop = await labelled({ '0012': '007', tea: 'T-1' });
    const file = join(scratchFolder(), 'stock.csv');
    await shop.cli('stock', 'export', file);
    await shop.move('0012', -3, 'sale');
    return [shop, readFileSync(file, 'utf8')];
  }
  const edited = (csv, item, quantity) =>
    csv.replace(new RegExp(`^(${item},.*?,)10,`, 'm'), `$1${quantity},`);
  const savedInExcel = (csv) => csv.slice(1).replace('0012,007', '12,7').replaceAll(',', ';');

  it('brings no sold unit back, and applies the rows that were edited', async () => {
    const [shop, csv] = await exportedBeforeASale();
    const { stdout } = await imports(shop, csv);
    expect(await onHand(shop)).toEqual([7, 10]);
    expect(stdout).toMatch(/0012 .* 7 +10 +- +as exported/);
    await upload(
      shop,
      encode(savedInExcel(edited(csv, 'tea', 8)), 'windows-1256'),
      'as_of=' + new Date().toISOString(),
    );
    expect(await onHand(shop)).toEqual([7, 8]);
  });

  it('takes a column of counts that was added to it, even where a count equals the export', async () => {
    const [shop, csv] = await exportedBeforeASale();
    const counted = csv
      .trimEnd()
      .split(/\r?\n/)
      .map((row, at) => `${row},${at === 0 ? 'Counted' : 10}`)
      .join('\n');
    expect((await upload(shop, counted)).body.question.about).toBe('as_of');
    await imports(shop, counted, '--as-of', 'now');
    expect(await onHand(shop)).toEqual([10, 10]);
  });

  it('asks when an edited row was counted, if its stock has moved', async () => {
    const [shop, csv] = await exportedBeforeASale();
    const { status, body } = await upload(shop, edited(csv, '0012', 9));
    expect([status, body.question?.about, await onHand(shop)]).toEqual([422, 'as_of', [7, 10]]);
    const { stderr } = await imports(shop, edited(csv, '0012', 9));
    const [, exportedAt] = /--as-of (\S+Z)/.exec(stderr);
    expect(body.question.choices).toContain(exportedAt);
    await imports(shop, edited(csv, '0012', 9), '--as-of', exportedAt);
    expect(await onHand(shop)).toEqual([6, 10]);
  });
});

describe('a new item', () => {
  it.each(['DATES-1KG', 'dates-1kg', 'DATES - 1KG', 'Green Tea', 'green  tea', '٩٠٠١'])(
    'is not made of %j, which stands for a known one',
    async (item) => {
      const shop = await labelled({ 9001: 'DATES-1KG', greentea: 'G' });
      const detail = expect.stringMatching(/tea/i.test(item) ? /item greentea/ : /item 9001/);
      for (const reason of ['receipt', 'return', 'adjustment'])
        expect(await shop.move(item, 100, reason)).toMatchObject({ status: 422, body: { detail } });
      expect(await shop.send(`/stock/items/${encodeURIComponent(item)}`, {}, 'PUT')).toMatchObject({
        status: 422,
        body: { detail },
      });
      // A count reads an id in other digits as the known one.
      const count = await shop.send('/stock/counts', { lines: [{ item, quantity: 10 }] });
      expect(count.body).toMatchObject(item === '٩٠٠١' ? { differences: [] } : { detail });
      expect(await onHand(shop)).toEqual([10, 10]);
    },
  );

  it('is not made twice in two spellings, by one count or by receipts that arrive together', async () => {
    const shop = await Shop.open(sanad);
    const count = await shop.send('/stock/counts', { lines: basket({ 'Sidr honey': 1, 'sidr honey': 2 }) });
    expect(count.body.detail).toContain('item Sidr honey');
    const receipts = await Promise.all(['a1', 'A1', 'a 1', 'A 1'].map((item) => shop.move(item, 1)));
    expect(receipts.map(({ status }) => status).sort()).toEqual([201, 422, 422, 422]);
  });

  it('is not made by a command on the bus', async () => {
    const shop = await labelled({ 9001: 'DATES-1KG' });
    const lines = basket({ 'DATES-1KG': 1 });
    await shop.command(['reserve', { id: 'r', lines }], ['return', { id: 'r', lines }]);
    await sanad.settled();
    expect(await shop.all('/stock')).toMatchObject([{ item: '9001', on_hand: 10, reserved: 0 }]);
  });

  it('is made of any other id, and the reply says so', async () => {
    const shop = await labelled({ 9001: 'DATES-1KG' });
    const isCreated = ({ item_created }) => item_created ?? false;
    const replies = [
      (await shop.move('DATES-2KG', 1)).body,
      (await shop.move('DATES-2KG', 1)).body,
      await shop.does('/stock/items/box', {}, 'PUT'),
      await shop.does('/stock/items/box', {}, 'PUT'),
      ...(await shop.does('/stock/counts', { lines: basket({ bag: 1, box: 1 }) })).differences,
    ];
    expect(replies.map(isCreated)).toEqual([true, false, true, false, true, false]);
  });
});
