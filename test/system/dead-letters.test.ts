import { sampleWebhook } from '@sanad/salla';
import { Sealer } from '@sanad/secrets';
import { anOrder, freshStoreId, minutesLater } from '@sanad/testing';
import { Sanad } from '../support/sanad';

const KEY = 'an-encryption-key-of-32-characters';
let sanad;
beforeAll(async () => (sanad = await new Sanad('embedded', { SANAD_ENCRYPTION_KEY: KEY }).start()));

const letters = async () => JSON.parse((await sanad.cli('dead-letters', 'list', '--json')).stdout);

it('lists a message that orders cannot store, lets newer ones pass, and replays it after the fix', async () => {
  const storeId = freshStoreId();
  await sanad.sql('orders', `ALTER TABLE orders ADD CONSTRAINT a_bad_release CHECK (status <> 'shipped')`);
  await sanad.postOrder({ storeId, stage: 'shipped', updatedAt: minutesLater(2) });
  await sanad.postOrder({ storeId, stage: 'in_progress', updatedAt: minutesLater(1) });
  await sanad.order(storeId, '2001', { status: 'in_progress' });
  const [letter] = await letters();
  expect(letter).toMatchObject({
    service: 'orders',
    store_id: storeId,
    key: '2001',
    cause: expect.stringContaining('a_bad_release'),
  });
  expect((await sanad.cli('dead-letters', 'list')).stdout).toContain(letter.id);
  expect(await sanad.cli('dead-letters', 'replay', letter.id)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('still parked'),
  });

  await sanad.sql('orders', 'ALTER TABLE orders DROP CONSTRAINT a_bad_release');
  expect(await sanad.cli('dead-letters', 'replay', '--all')).toMatchObject({
    code: 0,
    stdout: `${letter.id}  replayed\n`,
  });
  await sanad.order(storeId, '2001', { status: 'shipped', version: 2 });
  expect(await sanad.cli('dead-letters', 'replay', letter.id)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('no such'),
  });
});

it('keeps the bytes of a parked webhook, and replays it once it can be translated', async () => {
  const storeId = freshStoreId();
  const unreadable = sampleWebhook('order.created', anOrder({ storeId }), { date: 'soon' });
  await sanad.post(unreadable);
  const [{ id }] = await letters();
  expect((await sanad.cli('dead-letters', 'replay', id)).stdout).toBe(
    `${id}  still parked: data.date is not a date and time\n`,
  );
  expect(await letters()).toMatchObject([{ id, attempts: 2 }]);

  const sealer = new Sealer({ current: KEY }, 'deliveries');
  const [{ sealed_body }] = await sanad.sql('ingress', 'SELECT sealed_body FROM deliveries WHERE id = $1', [
    id,
  ]);
  expect(sealer.open(sealed_body, id)).toEqual(unreadable);

  // Stands for a release that can read the body.
  const readable = sealer.seal(sampleWebhook('order.created', anOrder({ storeId })), id);
  await sanad.sql('ingress', 'UPDATE deliveries SET sealed_body = $2 WHERE id = $1', [id, readable]);
  expect((await sanad.cli('dead-letters', 'replay', id)).code).toBe(0);
  await sanad.order(storeId, '2001');
  expect(await letters()).toEqual([]);
  const findings = await sanad.tail('--topic', 'sanad.internal.findings', '--store', storeId);
  expect(findings.at(-1)).toMatchObject({ type: 'finding.cleared', subject: `dead_letter:${id}` });
});
