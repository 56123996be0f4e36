import { eventually, sized, startMariaDb } from '@sanad/testing';
import { Shop } from '../support/legacy';
import { run } from '../support/sanad';

const ADOPT = ['adopt', '--table', 'stock', '--column', 'qty'];
const CLEAN = { code: 0, breaks: [] };

let mariaDb;
let shop;
beforeAll(async () => {
  mariaDb = await startMariaDb();
}, 600_000);
afterEach(() => shop?.close());
afterAll(() => mariaDb?.stop());

const stock = (rows, type = 'integer') =>
  shop.sql(`CREATE TABLE stock (id integer PRIMARY KEY, qty ${type})`, `INSERT INTO stock VALUES ${rows}`);
const quantities = async () => (await shop.sql('SELECT qty FROM stock ORDER BY id')).flat();
const movements = () =>
  shop.sql('SELECT row_id, delta, quantity_after, reason FROM stock_qty_movements ORDER BY row_id, id');
const everything = async () => [await quantities(), await movements()];
const refused = (attempt, state) => expect(attempt).rejects.toMatchObject({ state });

async function adopted(rows, type = undefined) {
  await stock(rows, type);
  expect(await shop.adopt()).toMatchObject({ code: 0, applied: true });
}

async function expectRefusal(args, cause) {
  const { code, stderr } = await shop.cli(...args);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
}

const someoneWaits = () =>
  eventually(async () => {
    // InnoDB refreshes this list only once it has been left alone for 0.1 s.
    if (!shop.isPostgres) await shop.sql('DO SLEEP(0.11)');
    const waiting = shop.either(
      `SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
      `SELECT 1 FROM information_schema.innodb_trx WHERE trx_state = 'LOCK WAIT'`,
    );
    expect(await shop.sql(waiting)).toHaveLength(1);
  });

describe.each(['PostgreSQL', 'MariaDB'])('on %s', (server) => {
  beforeEach(async () => {
    shop = await Shop.create(server === 'MariaDB' ? mariaDb.url : undefined);
  });

  it('shows its plan, changes nothing until told to, and writes nothing the second time', async () => {
    await stock('(1, 10), (2, 0), (3, NULL), (4, -2)');
    const columns = () =>
      shop.sql(`SELECT * FROM information_schema.columns
        WHERE table_name = 'stock' AND '${shop.name}' IN (table_schema, table_catalog) ORDER BY column_name`);
    const before = await columns();

    const { code, stdout } = await shop.cli(...ADOPT);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /CREATE TABLE.*Write 2 anchors.*NULL quantity: 1.*below zero: 1.*Nothing was changed/s,
    );
    await expect(movements()).rejects.toThrow(/exist/);

    const plan = await shop.adopt();
    expect(plan).toMatchObject({ anchors: 2, bypasses: 0, anchors_written: 2 });
    for (const statement of plan.sql) expect(stdout).toContain(statement);
    await shop.sql(plan.example_call);
    expect(await shop.adopt()).toMatchObject({ sql: [], anchors: 0, applied: false });
    expect(await movements()).toEqual([
      ['1', '10', '10', 'opening'],
      ['1', '-1', '9', 'sale'],
      ['4', '-2', '-2', 'opening'],
    ]);
    expect(await shop.sql(`SELECT actor, reference FROM stock_qty_movements WHERE NOT is_anchor`)).toEqual([
      ['checkout', 'order 1001'],
    ]);
    expect(await columns()).toEqual(before);
    expect(await shop.reconcile()).toMatchObject({ ...CLEAN, checked: [{ column: 'qty', movements: 3 }] });
  });

  it('names the row of a direct UPDATE, and changes nothing', async () => {
    await adopted('(1, 10), (2, 20)');
    await shop.sql('UPDATE stock SET qty = 17 WHERE id = 2');
    const before = await everything();
    expect(await shop.cli('reconcile', '--table', 'stock')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(
        /^id=2: qty is 17, but its movements add up to 20\n.*1 break in 2 movements/,
      ),
    });
    expect(await everything()).toEqual(before);
  });

  it('names the rows of broken chains whose sums are right, and changes nothing', async () => {
    await adopted('(1, 10), (2, 20), (3, 0), (4, 40)');
    for (const id of [2, 3]) {
      await shop.sql(`UPDATE stock SET qty = qty + 5 WHERE id = ${id}`);
      await shop.move(id, -1);
      await shop.sql(`UPDATE stock SET qty = qty - 5 WHERE id = ${id}`);
      await shop.move(id, 3);
    }
    const append =
      'INSERT INTO stock_qty_movements (row_id, delta, quantity_after, reason, actor, is_anchor)';
    await shop.sql(`${append} VALUES (4, 0, 41, 'typo', 'me', TRUE)`);
    const before = await everything();

    const { code, breaks } = await shop.reconcile();
    expect(code).toBe(1);
    expect(breaks.sort((a, b) => b.row.id - a.row.id)).toMatchObject([
      { kind: 'last', row: { id: '4' }, quantity: '40', quantity_after: '41' },
      { kind: 'chain', row: { id: '3' }, previous_after: '4', starts_from: '-1', movement_id: '7' },
      { kind: 'chain', row: { id: '3' }, previous_after: '0', starts_from: '5' },
      { kind: 'chain', row: { id: '2' }, previous_after: '24', starts_from: '19' },
      { kind: 'chain', row: { id: '2' }, previous_after: '20', starts_from: '25' },
    ]);
    expect(await shop.adopt()).toMatchObject({ anchors: 0, applied: false });
    expect(await everything()).toEqual(before);

    // The manual's way to accept them.
    await shop.sql(`${append} SELECT id, 0, qty, 'accepted', 'me', TRUE FROM stock WHERE id > 1 FOR UPDATE`);
    expect(await shop.reconcile()).toMatchObject(CLEAN);
  });

  it('keeps every kind of bypass in view, until a plan that warns of it is carried out', async () => {
    await adopted('(1, 10), (2, 20), (3, 30), (4, 40)');
    await shop.move(4, -40);
    await shop.sql(
      'UPDATE stock SET qty = 7 WHERE id = 1',
      'DELETE FROM stock WHERE id IN (2, 4)',
      'UPDATE stock SET qty = NULL WHERE id = 3',
      'INSERT INTO stock VALUES (5, 50), (6, 0)',
    );
    await shop.move(1, -1);
    await shop.move(6, 6);
    const { breaks } = await shop.reconcile();
    expect(breaks.map(({ row, kind }) => `${row.id} ${kind}`).sort()).toEqual([
      '1 chain',
      '1 sum',
      '2 deleted',
      '3 sum',
      '5 sum',
    ]);
    expect((await shop.cli(...ADOPT)).stdout).toMatch(/WARNING: 4 rows changed without.*id=5: qty is 50/s);

    expect(await shop.adopt()).toMatchObject({ bypasses: 4, anchors_written: 4 });
    expect((await movements()).filter((movement) => movement[3] === 'correction').map(String)).toEqual([
      '1,-3,6,correction',
      '2,-20,0,correction',
      '3,-30,0,correction',
      '5,50,50,correction',
    ]);
    await shop.move(1, -1);
    expect(await shop.reconcile()).toMatchObject(CLEAN);
  });

  it('refuses what it cannot do exactly, and any change to a movement', async () => {
    await adopted('(1, 0.3), (2, NULL), (3, -2), (4, 99999999999999999.998)', 'decimal(20, 3)');
    const before = await everything();
    await expect(shop.move(1, '-0.301')).rejects.toThrow(/oversell: 0.301 wanted, 0.300 in stock/);
    await refused(shop.move(3, -1), 'SN001');
    await refused(shop.move(9, 1), 'SN002');
    await refused(shop.move(null, 1), 'SN002');
    for (const delta of [0, '0.000', null, 'NaN', '0.0005', `1.${'0'.repeat(40)}1`])
      await refused(shop.move(1, delta), 'SN003');
    await refused(shop.call('stock_qty_move', 1, 1, '', 'till', null), 'SN003');
    await refused(shop.move(2, 1), 'SN004');
    await refused(shop.move(4, '0.002'), '22003');
    await refused(shop.sql('UPDATE stock_qty_movements SET delta = 1'), 'SN005');
    await refused(shop.sql('DELETE FROM stock_qty_movements'), 'SN005');
    const replace = 'REPLACE INTO stock_qty_movements SELECT * FROM stock_qty_movements';
    await refused(shop.sql(shop.either('TRUNCATE stock_qty_movements', replace)), 'SN005');
    expect(await everything()).toEqual(before);

    for (const delta of ['-0.1', '-0.10000', '-.1']) await shop.move(1, delta);
    for (const delta of ['0.5', '1.5', '2']) await shop.move(3, delta);
    await shop.move(4, '0.001');
    expect(await quantities()).toEqual(['0.000', null, '2.000', '99999999999999999.999']);
    expect(await shop.reconcile()).toMatchObject(CLEAN);
  });

  it("is part of the caller's transaction, and atomic without one", async () => {
    await adopted('(1, 10), (2, 20)');
    const before = await everything();
    for (const begin of shop.either(['BEGIN'], ['BEGIN', 'SET autocommit = 0'])) {
      const till = await shop.session();
      await till.sql(begin);
      await till.move(1, -1);
      await till.move(2, -1);
      await till.sql('ROLLBACK');
    }
    await refused(shop.move(1, '0.5'), 'SN003');
    // The movement fails after the quantity has been written.
    await shop.sql(`ALTER TABLE stock_qty_movements ADD CHECK (delta <> -3)`);
    await expect(shop.move(1, -3)).rejects.toThrow(/constraint/i);
    expect(await everything()).toEqual(before);
  });

  it("fails when the table's own trigger changes the quantity", async () => {
    await stock('(1, 10)');
    await shop.sql(
      shop.either(
        `CREATE FUNCTION cap() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.qty = LEAST(NEW.qty, 12); RETURN NEW; END';
          CREATE TRIGGER cap BEFORE UPDATE ON stock FOR EACH ROW EXECUTE FUNCTION cap()`,
        'CREATE TRIGGER cap BEFORE UPDATE ON stock FOR EACH ROW SET NEW.qty = LEAST(NEW.qty, 12)',
      ),
    );
    expect((await shop.adopt()).notes).toEqual([expect.stringMatching(/own triggers.*: cap/)]);
    await shop.move(1, 1);
    await refused(shop.move(1, 5), 'SN004');
    expect(await quantities()).toEqual(['11']);
  });

  it('sells each unit once to racing callers, while reconcile finds nothing', async () => {
    const units = sized(100, 5_000);
    await adopted(`(1, ${units}), (2, 0)`);
    let isChecking = true;
    let sold = 0;
    const tills = Array.from({ length: 4 }, async () => {
      const till = await shop.session();
      for (let isSoldOut = false; !isSoldOut || isChecking;) {
        await till.move(2, 1);
        await till.move(1, -1).then(
          () => (sold += 1),
          (error) => (isSoldOut = error.state === 'SN001') || Promise.reject(error),
        );
      }
    });
    try {
      for (let n = 0; n < sized(2, 20); n++) expect(await shop.reconcile()).toMatchObject(CLEAN);
    } finally {
      isChecking = false;
      await Promise.all(tills);
    }
    expect([sold, (await quantities())[0]]).toEqual([units, '0']);
  });

  it('anchors in batches round a row that is being written, and then takes its new quantity', async () => {
    const rows = sized(2_300, 50_000);
    await stock(Array.from({ length: rows }, (_, n) => `(${n + 1}, 10)`).join());
    const application = await shop.session();
    await application.sql('BEGIN');
    await application.sql('UPDATE stock SET qty = 4 WHERE id = 700');
    const adopting = shop.adopt();
    await someoneWaits();
    // It holds no other row while it waits, or this would be a deadlock.
    await application.sql('SELECT qty FROM stock WHERE id = 699 FOR UPDATE NOWAIT');
    await application.sql('COMMIT');
    expect(await adopting).toMatchObject({ anchors_written: rows });
    expect(await shop.reconcile()).toMatchObject({ ...CLEAN, checked: [{ movements: rows }] });
  });

  it('is finished by a second run when a missing privilege stopped the first', async () => {
    await stock('(1, 10)');
    const user = `${shop.name}_clerk`;
    await shop.sql(
      ...shop.either(
        [
          `CREATE USER ${user}`,
          `GRANT CREATE ON SCHEMA public TO ${user}`,
          `GRANT SELECT ON stock TO ${user}`,
        ],
        [`CREATE USER ${user}@localhost`, `GRANT SELECT, CREATE ON ${shop.name}.* TO ${user}@localhost`],
      ),
    );
    const url = Object.assign(new URL(shop.url), { username: user }).href;
    await expectRefusal([...ADOPT, '--yes', '--database', url], 'denied');
    expect(await movements()).toEqual([]);

    expect(await shop.adopt()).toMatchObject({ bypasses: 0, anchors_written: 1 });
    await shop.move(1, -1);
    await refused(shop.sql('DELETE FROM stock_qty_movements'), 'SN005');
    expect(await shop.json('reconcile', '--table', 'stock', '--database', url)).toMatchObject(CLEAN);
  });

  it('takes awkward names, a composite key and two columns of one table', async () => {
    const table = 'مخزون "المستودع" `الرئيسي` it\'s.$door$ ?\\';
    const name = `"${table.replaceAll('"', '""')}"`;
    const sku = "تمر 'x' \\ \u001b[2J";
    const schema = shop.either('Old Shop', shop.name);
    if (shop.isPostgres) await shop.sql('CREATE SCHEMA "Old Shop"', 'SET search_path = "Old Shop"');
    await shop.sql(`CREATE TABLE ${name} ("Order" bigint, reference varchar(40), "الكمية" smallint, delta integer,
      UNIQUE ("Order", reference))${shop.either('', ' CHARSET utf8mb4')}`);
    const till = await shop.session();
    if (shop.isPostgres) await till.sql('SET search_path = "Old Shop"');
    const literal = shop.either(`'${sku.replaceAll("'", "''")}'`, `X'${Buffer.from(sku).toString('hex')}'`);
    await shop.sql(
      `INSERT INTO ${name} VALUES (9007199254740993, ${literal}, 5, 1), (9007199254740992, ${literal}, 7, 0)`,
    );

    for (const column of ['الكمية', 'delta']) {
      const plan = await shop.adopt(`${schema}.${table}`, column, '--key', 'order,reference');
      expect(plan).toMatchObject({ key: ['Order', 'reference'], applied: true });
      await till.sql(plan.example_call);
    }
    expect(await shop.reconcile(`${schema}.${table}`)).toMatchObject({
      ...CLEAN,
      checked: [
        { column: 'delta', movements: 2 },
        { column: 'الكمية', movements: 3 },
      ],
    });
    await shop.sql(`UPDATE ${name} SET delta = 3 WHERE "Order" = 9007199254740993`);
    expect((await shop.cli('reconcile', '--table', `${schema}.${table}`)).stdout).toContain(
      "Order=9007199254740993, reference=تمر 'x' \\  [2J: delta is 3",
    );
  });

  it("takes a uuid key, and keeps clear of a table that has the ledger's name", async () => {
    const uuid = '0190c7a2-7b1e-7c3d-8e4f-123456789abc';
    await shop.sql(
      `CREATE TABLE stock (id uuid PRIMARY KEY, qty ${shop.either('numeric', 'bigint')})`,
      `INSERT INTO stock VALUES ('${uuid}', 5)`,
      'CREATE TABLE stock_qty_movements (theirs integer)',
    );
    const [door] = /stock_qty_\w{8}_move/.exec((await shop.adopt()).example_call);
    for (const delta of ['-1.00', '2']) await shop.call(door, uuid, delta, 'sale', 'till', null);
    expect(await shop.reconcile()).toMatchObject({ ...CLEAN, checked: [{ movements: 3 }] });
  });

  it('refuses a table that it could not keep exact, and names the cause', async () => {
    await shop.sql(
      'CREATE TABLE stock (id integer PRIMARY KEY, sku varchar(9) UNIQUE, qty integer, kg float, note text)',
      'INSERT INTO stock (id) VALUES (1)',
      'CREATE TABLE heap (id integer, qty integer)',
      'CREATE VIEW shelf AS SELECT * FROM stock',
      shop.either(
        'CREATE UNLOGGED TABLE frail (id integer PRIMARY KEY, qty integer)',
        'CREATE TABLE frail (id integer PRIMARY KEY, qty integer) ENGINE = MyISAM',
      ),
    );
    const cases = [
      ['nowhere --column qty', 'no table nowhere'],
      ['stock --column count', 'no column count. It has id, sku'],
      ['stock --column kg', 'sums are not exact'],
      ['stock --column note', 'not an integer or a decimal'],
      ['stock --column qty --key note', '(note) is not unique'],
      ['stock --column qty --key sku', 'key is NULL in 1 of the rows'],
      ['heap --column qty', 'no unique key'],
      ['shelf --column qty', 'it is a view'],
      ['frail --column qty', shop.either('unlogged', 'MyISAM')],
    ];
    await Promise.all([
      ...cases.map(([args, cause]) => expectRefusal(`adopt --yes --table ${args}`.split(' '), cause)),
      expectRefusal(['reconcile', '--table', 'stock'], 'has no ledger'),
    ]);
  });
});

describe('in what only MariaDB has', () => {
  beforeEach(async () => {
    shop = await Shop.create(mariaDb.url);
  });

  it("works from the latest row under an older snapshot, and spares the rest of the caller's work", async () => {
    await adopted('(1, 10)', 'tinyint unsigned');
    await shop.sql(
      'CREATE TABLE orders (id serial)',
      'ALTER TABLE stock_qty_movements ADD CHECK (delta <> 7)',
    );
    const till = await shop.session();
    await till.sql('START TRANSACTION WITH CONSISTENT SNAPSHOT');
    await till.sql('INSERT INTO orders VALUES (NULL)');
    await shop.move(1, -6);

    await refused(till.move(1, -5), 'SN001');
    await refused(till.move(1, 252), '22003');
    await refused(till.move(1, 7), '23000');
    for (const id of ['1abc', 1.2, 0.6, 2 ** 40]) await refused(till.move(id, 1), 'SN002');
    await till.move(1, -4);
    expect(await till.sql('SELECT LAST_INSERT_ID()')).toEqual([['1']]);
    expect(await shop.sql('SELECT id FROM orders')).toEqual([]);
    await till.sql('COMMIT');
    expect(await shop.sql('SELECT id FROM orders')).toEqual([['1']]);
    expect((await movements()).map(String)).toEqual(['1,10,10,opening', '1,-6,4,sale', '1,-4,0,sale']);
  });

  it('lets a deadlock reach the caller as one', async () => {
    await adopted('(1, 10), (2, 10)');
    const tills = [await shop.session(), await shop.session()];
    for (const [n, till] of tills.entries()) await till.sql('BEGIN').then(() => till.move(n + 1, -1));
    const outcomes = await Promise.allSettled(tills.map((till, n) => till.move(2 - n, -1)));
    expect(outcomes.flatMap(({ reason }) => reason?.state ?? [])).toEqual(['40001']);
  });

  it("follows the key's collation, and takes binary keys", async () => {
    await shop.sql(
      `CREATE TABLE stock (sku varchar(4) CHARSET latin1 COLLATE latin1_general_ci, bin binary(2), size enum('S', 'L'),
        qty integer, PRIMARY KEY (sku, bin, size))`,
      `INSERT INTO stock VALUES ('café', X'FF00', 'L', 10)`,
    );
    await shop.adopt();
    const sell = (sku) =>
      shop.call('stock_qty_move', sku, Buffer.from([255, 0]), 'L', -1, 'sale', 'till', null);
    await sell('CAFÉ');
    await sell('café');
    for (const sku of ['cafés', 'تمر']) await refused(sell(sku), 'SN002');
    expect(await shop.reconcile()).toMatchObject(CLEAN);
    await shop.sql('UPDATE stock SET qty = 1');
    expect((await shop.reconcile()).breaks).toMatchObject([{ row: { bin: '0xFF00', size: 'L' }, sum: '8' }]);
  });

  it('refuses to round an anchor when the column has become finer than its ledger', async () => {
    await adopted('(1, 10)');
    await shop.sql('ALTER TABLE stock MODIFY qty decimal(9, 2)', 'UPDATE stock SET qty = 9.25');
    await refused(shop.move(1, 1), 'SN004');
    await expectRefusal([...ADOPT, '--yes'], 'finer than stock_qty_movements.delta');
  });

  it('never prints a password, and never falls back on DATABASE_URL', async () => {
    const wrong = Object.assign(new URL(shop.url), { password: 'hunter2' }).href;
    const attempts = [
      [{ SANAD_LEGACY_URL: wrong }, 'Access denied'],
      [{ SANAD_LEGACY_URL: wrong.replace('hunter2', '12/hunter2') }, 'percent-encoded'],
      [{ SANAD_LEGACY_URL: wrong.replace('mysql:', 'oracle:') }, 'must be a URL'],
      [{ DATABASE_URL: shop.url }, 'SANAD_LEGACY_URL must be set'],
    ];
    for (const [env, cause] of attempts) {
      const { code, stdout, stderr } = await run(['stock', ...ADOPT], env);
      expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
      expect(stdout + stderr).not.toContain('hunter2');
    }
  });
});
