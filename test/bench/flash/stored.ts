import { databaseUrl } from '@sanad/database';
import { Pool } from 'pg';
import { type Arena, type Entry, withContestant } from '../contestants';
import { type Copied, copyRows } from '../copy-orders';
import { flood } from '../load';
import { caughtUp, median, WARM_UP } from '../measure';
import { atLeastPercent, printHeader, printRow, type Score } from '../score';
import { type Webhook, workload } from '../workload';

const ROUND = 5_000;

/** As scattered as the workload's own ids, so that a new order lands anywhere in each index. */
const scattered = (column: string): string =>
  `(3440000000000000000 + (hashtextextended(${column}, copy) & 4294967295)) || '-' || copy`;

const ORDER = { order_id: scattered('order_id') };

const COPIED: Record<string, Record<string, Copied>> = {
  orders: {
    orders: {
      id: scattered('id'),
      reference: `copy || reference`,
      listed_at: `listed_at - copy * interval '1 day'`,
    },
    salla_facts: { ...ORDER, review_at: 'NULL::timestamptz' },
    order_audit: ORDER,
    journal: { ...ORDER, id: 'gen_random_uuid()' },
  },
  inventory: { order_stock: ORDER },
};

async function fill(serverUrl: string, orderIds: string[], size: number): Promise<void> {
  const copies = Math.ceil(size / orderIds.length) - 1;
  const tables = Object.entries(COPIED).flatMap(([owner, context]) =>
    Object.entries(context).map(([table, changes]) => ({ owner, table, changes })),
  );
  await Promise.all(
    tables.map(async ({ owner, table, changes }) => {
      const pool = new Pool({ connectionString: databaseUrl(serverUrl, owner), max: 1 });
      await copyRows(pool, table, changes, orderIds, [1, copies]);
      await pool.query(`VACUUM ANALYZE ${table}`);
      await pool.query('CHECKPOINT');
      await pool.end();
    }),
  );
}

/** Webhooks a second, until the last order event of these is on the bus. */
async function rateOf({ url, api, observer }: Entry, webhooks: Webhook[], from: number, to: number) {
  const start = performance.now();
  await flood(url, webhooks.slice(from, to));
  const end = (await observer?.reached(to)) ?? NaN;
  await caughtUp(api);
  return (to - from) / ((end - start) / 1000);
}

/** Two Sanads on one PostgreSQL take turns, so that the machine's drift falls on both alike. */
export function benchStored(arena: Arena, size: number, rounds: number): Promise<Score[]> {
  const webhooks = workload(WARM_UP + rounds * ROUND);
  const urlOf = (name: string): string => Object.assign(new URL(arena.databaseUrl), { pathname: name }).href;
  const withSanad = (name: string, use: (entry: Entry) => Promise<Score[]>): Promise<Score[]> =>
    withContestant(
      { program: 'sanad', bus: 'embedded' },
      { ...arena, folder: `${arena.folder}/${name}`, databaseUrl: urlOf(name) },
      use,
    );
  return withSanad('empty', (empty) =>
    withSanad('full', async (full) => {
      for (const entry of [full, empty]) await rateOf(entry, webhooks, 0, WARM_UP);
      await fill(urlOf('full'), [...new Set(webhooks.slice(0, WARM_UP).map(({ orderId }) => orderId))], size);
      printHeader('Round', 'Webhooks/s, empty', `With ${size} orders stored`, 'Ratio');
      const ratios = [];
      for (let round = 0; round < rounds; round++) {
        const from = WARM_UP + round * ROUND;
        const ofEmpty = await rateOf(empty, webhooks, from, from + ROUND);
        const ofFull = await rateOf(full, webhooks, from, from + ROUND);
        ratios.push(ofFull / ofEmpty);
        printRow(round + 1, ofEmpty.toFixed(0), ofFull.toFixed(0), (ofFull / ofEmpty).toFixed(2));
      }
      return [atLeastPercent('Full ÷ empty system', 90, median(ratios))];
    }),
  );
}
