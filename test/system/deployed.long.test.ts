// The deployment under faults. Its ordinary flows are in deployed-flows.long.test.ts.
import { eventually } from '@sanad/testing';
import { readFileSync, rmSync } from 'node:fs';
import { OUTBOX_OWNERS } from '../support/deployment';
import { groupHas, OrderTraffic } from '../support/order-traffic';
import {
  drained,
  dropSlot,
  freshTopic,
  Numbers,
  outboxOf,
  taskFails,
  TIMEOUT_MS,
  withKafkaAdmin,
} from '../support/outboxes';
import { Sanad, send } from '../support/sanad';

jest.setTimeout(600_000);

const SLOT_LIMIT_SEGMENTS = 16;
const sanad = new Sanad('deployed', { POSTGRES_SLOT_LIMIT: `${16 * SLOT_LIMIT_SEGMENTS}MB` });
let connect;

beforeAll(async () => {
  ({ connect } = (await sanad.start()).deployment);
  await drained(sanad);
});

async function slotOf(owner) {
  const [slot] = await sanad.sql(
    owner,
    'SELECT * FROM pg_replication_slots WHERE slot_name = current_database()',
  );
  return slot;
}

const slotComesTo = (owner, expected) =>
  eventually(async () => expect(await slotOf(owner)).toMatchObject(expected), TIMEOUT_MS);

/** Ends this many segments of WAL, from a database that has no slot. */
async function writeWal(segments) {
  for (let written = 0; written < segments; written++)
    await sanad.sql('gateway', `SELECT pg_logical_emit_message(false, 'test', ''), pg_switch_wal()`);
  await sanad.sql('gateway', 'CHECKPOINT');
}

const startNumbers = async () => new Numbers(sanad, 'egress', await freshTopic(sanad));

/** Rows are written before, throughout and after the fault. */
async function losesNothing(fault) {
  const numbers = await startNumbers();
  try {
    await numbers.flow();
    await fault(numbers);
    await numbers.flow();
    await numbers.expectAllInOrder();
  } finally {
    await numbers.stop();
  }
}

async function askConnect(method, path, body = undefined) {
  const init = {
    method,
    headers: { 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  };
  const reply = await send(`${connect.url}/connectors${path}`, init);
  expect(reply.status < 300 || reply.text).toBe(true);
}

it('moves idle slots past the WAL that another database writes', async () => {
  await writeWal(4);
  const [{ written }] = await sanad.sql('gateway', 'SELECT pg_current_wal_lsn() AS written');
  const behind = 'SELECT slot_name FROM pg_replication_slots WHERE restart_lsn < $1';
  await eventually(async () => expect(await sanad.sql('gateway', behind, [written])).toEqual([]), TIMEOUT_MS);
  expect(await sanad.sql('gateway', 'SELECT FROM pg_replication_slots')).toHaveLength(OUTBOX_OWNERS.length);
});

it("makes no topic but Sanad's", async () => {
  const topics = await withKafkaAdmin(sanad, (admin) => admin.listTopics());
  expect(topics.filter((topic) => !topic.startsWith('sanad.'))).toEqual(['__consumer_offsets']);
});

it('loses nothing when Connect is killed', () =>
  losesNothing(async (numbers) => {
    for (let kills = 0; kills < 2; kills++) {
      process.kill(connect.pid, 'SIGKILL');
      await numbers.flow();
    }
  }));

it("loses nothing with Connect's offsets", () =>
  losesNothing(async () => {
    await connect.stop();
    rmSync(connect.offsetsFile);
    await connect.start();
  }));

it('loses nothing when PostgreSQL is restarted, or Kafka killed', () =>
  losesNothing(async (numbers) => {
    process.kill(sanad.deployment.postgres.process.pid, 'SIGQUIT');
    await numbers.flow();
    process.kill(sanad.deployment.kafka.process.pid, 'SIGKILL');
  }));

it('gives up a stalled slot at max_slot_wal_keep_size, and loses nothing', () =>
  losesNothing(async () => {
    await connect.stop();
    await sanad.process.processes.egress.stop();
    await writeWal(SLOT_LIMIT_SEGMENTS + 2);
    await slotComesTo('egress', { wal_status: 'lost' });
    await connect.start();
    await sanad.process.restart('egress');
  }));

it('keeps Debezium from remaking a slot, through which new rows would overtake those that it missed', () =>
  losesNothing(async () => {
    await sanad.process.processes.egress.stop();
    await dropSlot(sanad, 'egress');
    await taskFails(sanad, 'egress');
    expect(await slotOf('egress')).toBeUndefined();
    await sanad.process.restart('egress');
  }));

it('does not trust a slot that somebody else has made', async () => {
  await askConnect('PUT', '/sanad-egress/stop');
  await slotComesTo('egress', { active: false });
  const numbers = await startNumbers();
  await sanad.process.processes.egress.stop();
  await numbers.stop();
  await dropSlot(sanad, 'egress');
  await sanad.sql('egress', `SELECT pg_create_logical_replication_slot(current_database(), 'pgoutput')`);
  await askConnect('PUT', '/sanad-egress/resume');
  await slotComesTo('egress', { two_phase: false, active: true });
  await sanad.process.restart('egress');
  await numbers.expectAllInOrder();
});

it.each([
  [
    'has a new slot, as after a base backup',
    async () => {
      await dropSlot(sanad, 'egress');
      await slotComesTo('egress', { two_phase: true });
    },
  ],
  [
    'has kept its slot, as after a snapshot of its disk',
    async () => {
      const startedAt = () => sanad.sql('egress', 'SELECT pg_postmaster_start_time()');
      const before = await startedAt();
      process.kill(sanad.deployment.postgres.process.pid, 'SIGQUIT');
      await eventually(async () => expect(await startedAt()).not.toEqual(before));
    },
  ],
])(
  "keeps its rows, and says so, while Connect's offsets are ahead of a server that %s",
  async (_name, goBack) => {
    await askConnect('PUT', '/sanad-egress/stop');
    await slotComesTo('egress', { active: false });
    await goBack();
    const [{ ahead }] = await sanad.sql(
      'egress',
      `SELECT (pg_current_wal_lsn() - '0/0' + 2 ^ 25)::float8 AS ahead`,
    );
    const offset = { lsn: ahead, lsn_proc: ahead, lsn_commit: ahead, ts_usec: Date.now() * 1000 };
    await askConnect('PATCH', '/sanad-egress/offsets', {
      offsets: [{ partition: { server: 'sanad_egress' }, offset }],
    });
    await askConnect('PUT', '/sanad-egress/resume');

    const numbers = await startNumbers();
    await eventually(
      async () => expect((await outboxOf(sanad, 'egress')).stalled).toMatch(/confirmed nothing/),
      TIMEOUT_MS,
    );
    await writeWal(3);
    await numbers.flow();
    await numbers.expectAllInOrder();
  },
);

it("takes a connector's file by Connect's REST API", () =>
  losesNothing(async () => {
    await askConnect('DELETE', '/sanad-egress');
    await slotComesTo('egress', { active: false });
    await askConnect('POST', '', JSON.parse(readFileSync('deploy/debezium/connectors/egress.json', 'utf8')));
  }));

it('loses and reorders nothing with two instances of every service, as one set drains and the other is killed', async () => {
  const second = await new Sanad('deployed', sanad.env).start();
  let running = [sanad, second];
  const traffic = new OrderTraffic(200, () => running);
  const numbers = await startNumbers();
  for (const [leaving, staying, signal] of [
    [sanad, second, 'SIGTERM'],
    [second, sanad, 'SIGKILL'],
  ]) {
    await groupHas(sanad, 'orders', 2);
    await dropSlot(sanad, 'egress');
    await numbers.flow();
    running = [staying];
    expect(await leaving.process.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
    await groupHas(sanad, 'orders', 1);
    running.push(await leaving.start());
  }
  await numbers.expectAllInOrder();
  await traffic.expectAllInOrder(sanad);
});
