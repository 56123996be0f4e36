import { sallaHeaders, sampleWebhook } from '@sanad/salla';
import { anOrder, eventually, freshStoreId, minutesLater, sized } from '@sanad/testing';
import fc from 'fast-check';
import { Agent, request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { testPort } from '../support/ports';
import { Sanad, SECRET } from '../support/sanad';

const WEBHOOKS = sized(400, 10_000);
const STEPS = 4;
const CONNECTIONS = sized(64, 1_000);

/** Each step of an order sets a higher quantity, and brings a line of its own, so it shows however late it arrives. */
export function history(storeId) {
  const [line] = anOrder({}).lines;
  const webhooks = Array.from({ length: WEBHOOKS }, (_, n) => {
    const [id, step] = [String(3440000000000000000n + BigInt(Math.floor(n / STEPS))), (n % STEPS) + 1];
    const lines = [
      { ...line, quantity: step },
      { ...line, id: `10${step}` },
    ];
    return sampleWebhook(
      'order.shipment.creating',
      anOrder({ storeId, id, lines, updatedAt: minutesLater(step) }),
    );
  });
  return fc.sample(fc.shuffledSubarray(webhooks, { minLength: WEBHOOKS }), { seed: 5, numRuns: 1 })[0];
}

/** Offers every webhook at once. As Salla does, it repeats one until it gets a 200, and never after. */
function deliverAll(sanad, webhooks) {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const progress = { acknowledged: 0, refused: 0, done: null };
  const post = (body) =>
    new Promise((resolve) => {
      const options = { method: 'POST', agent, headers: sallaHeaders(body, 'signature', SECRET) };
      request(`${sanad.ingressUrl}/webhooks/salla`, options, (reply) => resolve(reply.resume().statusCode))
        .on('error', resolve)
        .end(body);
    });
  const deliver = async (body) => {
    for (let tries = 1; tries <= 200; tries++) {
      if ((await post(body)) === 200) return progress.acknowledged++;
      progress.refused++;
      await setTimeout(sized(300, 2_000));
    }
    throw new Error('A webhook was never acknowledged');
  };
  progress.done = Promise.all(webhooks.map(deliver)).finally(() => agent.destroy());
  return progress;
}

function versionsByOrder(events) {
  const versions = new Map();
  for (const { data } of events.filter(({ type }) => type.startsWith('order.')))
    versions.set(data.order_id, [...(versions.get(data.order_id) ?? []), data.aggregate_version]);
  return [...versions.values()].map((seen) => seen.join(' '));
}

describe.each(
  [
    ['embedded', ['sanad', 'postgres']],
    ['kafka', ['kafka', 'sanad', 'postgres']],
  ].slice(0, sized(1, 2)),
)('on the %s bus', (bus, victims) => {
  let sanad, flags;

  beforeAll(async () => {
    // Its own PostgreSQL and broker, which it is expected to bring back by itself.
    sanad = new Sanad(bus, { DATABASE_URL: '', KAFKA_BROKERS: '' });
    flags = ['--kafka-port', String(await testPort())];
    await sanad.start(flags);
  });
  afterAll(async () => expect(await sanad.process.stop()).toBe(0));

  it.each(victims)(
    `SIGKILL of %s amid ${WEBHOOKS} webhooks loses none, and leaves no gap in any order's versions`,
    async (victim) => {
      const storeId = freshStoreId();
      const progress = deliverAll(sanad, history(storeId));
      while (progress.acknowledged < WEBHOOKS / 3) await setTimeout(1);
      process.kill(sanad.running.pids[victim], 'SIGKILL');
      expect(progress.acknowledged).toBeLessThan(WEBHOOKS);
      if (victim === 'sanad') {
        await sanad.process.exited;
        await sanad.start(flags);
      }
      await progress.done;
      if (victim === 'kafka') expect(progress.refused).toBe(0);
      else expect(progress.refused).toBeGreaterThan(0);
      // First by the API, since each try of the command starts a process.
      await sanad.settled();
      await eventually(async () => expect((await sanad.cli('status')).code).toBe(0), 180_000);
      await sanad.settled();

      const everyVersion = Array(WEBHOOKS / STEPS).fill('1 2 3 4');
      const onTheTopic = await sanad.tail('--store', storeId);
      const withoutRepeats = [...new Map(onTheTopic.map((event) => [event.id, event])).values()];
      expect(versionsByOrder(withoutRepeats)).toEqual(everyVersion);
      expect(versionsByOrder(await sanad.all(`/v1/stores/${storeId}/events`))).toEqual(everyVersion);

      const orders = await sanad.all(`/v1/stores/${storeId}/orders`);
      const linesOf = ({ lines }) => lines.map(({ id, quantity }) => `${id}×${quantity}`).join(' ');
      expect(orders.map(linesOf)).toEqual(Array(WEBHOOKS / STEPS).fill('11×4 104×2 103×2 102×2 101×2'));
      expect((await sanad.cli('dead-letters', 'list')).stdout).toBe('No dead letters.\n');
    },
    600_000,
  );
});
