import { applyRetention, openDatabase } from '@sanad/database';
import { CreateMessaging1798675200001, Outbox, SchemaCatalog } from '@sanad/messaging';
import { freshDatabaseUrl } from '@sanad/testing';
import { Idempotency } from './idempotency';
import { CreateIdempotency1798675200002, IDEMPOTENCY_RETENTION } from './idempotency-schema';

let database, idempotency;

beforeAll(async () => {
  const migrations = [CreateMessaging1798675200001, CreateIdempotency1798675200002];
  database = await openDatabase(freshDatabaseUrl(), { entities: [], migrations }, 5);
  await database.query('CREATE TABLE refunds (by text)');
  idempotency = new Idempotency(database, new Outbox('test', database, SchemaCatalog.builtIn()), 1_000);
});
afterAll(() => database.destroy());
beforeEach(() => database.query('TRUNCATE refunds, idempotency'));

function refund(by, claim = {}, meanwhile = async () => {}) {
  const request = {
    claim: claim && { storeId: '7', operation: 'refund', key: 'k', fingerprint: 'f', ...claim },
    markReplayed() {},
  };
  return idempotency.run(request, async ({ manager }) => {
    await manager.query('INSERT INTO refunds VALUES ($1)', [by]);
    await meanwhile();
    return { by };
  });
}

const refunds = async () => (await database.query('SELECT by FROM refunds ORDER BY by')).map(({ by }) => by);

it('writes once for twenty requests at once, and gives them all the one reply', async () => {
  const replies = await Promise.all(Array.from({ length: 20 }, (_, n) => refund(`request ${n}`)));
  const [winner, ...others] = await refunds();
  expect(others).toEqual([]);
  expect(replies).toEqual(Array(20).fill({ by: winner }));
});

it('keeps keys apart by store and operation, and writes every time with no key', async () => {
  await Promise.all([
    refund('a'),
    refund('b', { storeId: '8' }),
    refund('c', { operation: 'void' }),
    refund('d', null),
    refund('d', null),
  ]);
  expect(await refunds()).toEqual([...'abcdd']);
});

it('refuses the same key with other content', async () => {
  await refund('first');
  await expect(refund('second', { fingerprint: 'g' })).rejects.toMatchObject({
    status: 422,
    code: 'idempotency_key_reused',
  });
  expect(await refunds()).toEqual(['first']);
});

it('starts no second write while the first holds its lease', async () => {
  await refund('slow', {}, () =>
    expect(refund('impatient')).rejects.toMatchObject({ status: 409, code: 'request_in_progress' }),
  );
  expect(await refunds()).toEqual(['slow']);
});

it('frees the key of a write that failed', async () => {
  await expect(refund('failed', {}, () => Promise.reject(new Error('refused')))).rejects.toThrow('refused');
  await refund('retry');
  expect(await refunds()).toEqual(['retry']);
});

it('lets a lapsed lease be taken over, and fences out its old holder', async () => {
  let takeOver;
  const stalled = refund('stalled', {}, async () => {
    await database.query(`UPDATE idempotency SET lease_until = now() - interval '1 second'`);
    // The new holder is still at work when the old one tries to finish.
    await new Promise(
      (claimed) => (takeOver = refund('new holder', {}, () => (claimed(), stalled.catch(() => {})))),
    );
  });
  await expect(stalled).rejects.toMatchObject({ status: 409 });
  expect(await takeOver).toEqual({ by: 'new holder' });
  expect(await refunds()).toEqual(['new holder']);
});

it('leaves a tombstone that stops a very late retry', async () => {
  await refund('first');
  await database.query(`UPDATE idempotency SET lease_until = now() - interval '31 days'`);
  for (const rule of IDEMPOTENCY_RETENTION) await applyRetention(database, rule);
  await expect(refund('late')).rejects.toMatchObject({ status: 409, code: 'idempotency_key_spent' });
  expect(await refunds()).toEqual(['first']);
});
