import {
  adopt,
  adoptedLedgers,
  type Break,
  type Ledger,
  type LegacyDatabase,
  type Plan,
  planAdoption,
  reconcile,
  withLegacyDatabase,
} from '@sanad/legacy-stock';
import { messageOf } from '@sanad/telemetry/message-of';
import { once } from 'node:events';
import { agrees } from '../agrees';
import { printable, printJson } from '../print';
import { required } from '../settings';

export interface LegacyOptions {
  database?: string;
  table?: string;
  column?: string;
  key?: string[];
  json?: boolean;
}

export interface AdoptOptions extends LegacyOptions {
  column: string;
  yes?: boolean;
}

const say = (line = ''): void => console.log(printable(line));
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const tableOf = ({ table }: Ledger): string => `${table.schema}.${table.name}`;
const nameOf = (ledger: Ledger): string => `${tableOf(ledger)}.${ledger.quantity.name}`;

/** Errors quote the database's names and values, so they are made printable too. */
async function connected(options: LegacyOptions, use: (database: LegacyDatabase) => Promise<void>) {
  const url = required(options.database?.trim() || undefined, '--database or SANAD_LEGACY_URL');
  await withLegacyDatabase(url, use).catch((error: unknown) => {
    throw new Error(printable(messageOf(error)));
  });
}

function describeBreak(found: Break): string {
  const row = Object.entries(found.row).map(([name, value]) => `${name}=${value ?? 'NULL'}`);
  const start = `${row.join(', ')}: ${found.column}`;
  switch (found.kind) {
    case 'sum':
      return `${start} is ${found.quantity ?? 'NULL'}, but its movements add up to ${found.sum}`;
    case 'deleted':
      return `${start} has movements that add up to ${found.sum}, but the row is gone`;
    case 'last':
      return `${start} is ${found.quantity ?? 'NULL'}, but its last movement left ${found.quantity_after ?? '0'}`;
    case 'chain':
      return `${start} stood at ${found.previous_after}, but movement ${found.movement_id} starts from ${found.starts_from}`;
  }
}

function printPlan({
  ledger,
  before,
  after,
  anchors,
  bypasses,
  firstBypasses,
  notes,
  exampleCall,
}: Plan): void {
  const printSql = (statements: string[]): void => {
    for (const statement of statements) for (const line of `${statement};\n`.split('\n')) say(line);
  };
  say(
    `Plan for ${nameOf(ledger)}, by (${ledger.key.map(({ name }) => name).join(', ')}). Your table is only read.`,
  );
  say();
  printSql(before);
  say(
    `-- Write ${counted(anchors, 'anchor')}: one for each row whose quantity differs from the sum of its movements.`,
  );
  say();
  printSql(after);
  say('Your application then changes a quantity like this (key, delta, reason, actor, reference):');
  say(`  ${exampleCall};`);
  say();
  for (const note of notes) say(note);
  if (bypasses === 0) return;
  say(`WARNING: ${counted(bypasses, 'row')} changed without going through the door. Anchoring accepts that,`);
  say('and reconcile will no longer report it. Find the code that wrote them first.');
  for (const found of firstBypasses) say(`  ${describeBreak(found)}`);
  if (bypasses > firstBypasses.length) say('  and more, which "sanad stock reconcile" lists');
}

function planAsJson(plan: Plan): object {
  return {
    table: tableOf(plan.ledger),
    column: plan.ledger.quantity.name,
    key: plan.ledger.key.map(({ name }) => name),
    sql: [...plan.before, ...plan.after],
    anchors: plan.anchors,
    bypasses: plan.bypasses,
    first_bypasses: plan.firstBypasses,
    notes: plan.notes,
    example_call: plan.exampleCall,
  };
}

const isConfirmed = async ({ yes, json }: AdoptOptions): Promise<boolean> =>
  yes ?? (!json && (await agrees('Carry out this plan?')));

export function adoptLegacyTable(options: AdoptOptions): Promise<void> {
  const target = { ...options, table: required(options.table, '--table') };
  return connected(options, async (database) => {
    const plan = await planAdoption(database, target);
    const hasWork = plan.before.length + plan.anchors + plan.after.length > 0;
    if (hasWork && !options.json) printPlan(plan);
    const applied = hasWork && (await isConfirmed(options));
    const written = applied ? await adopt(database, plan) : 0;

    if (options.json) printJson({ ...planAsJson(plan), applied, anchors_written: written });
    else if (applied) say(`Adopted ${nameOf(plan.ledger)}, and wrote ${counted(written, 'anchor')}.`);
    else if (hasWork) say('Nothing was changed. Add --yes to carry out this plan.');
    else say(`${nameOf(plan.ledger)} is adopted, and needs no anchor. Its door: ${plan.exampleCall};`);
  });
}

/** Exits non-zero if there is a break. Each is printed as it is found, in JSON too, so that none is kept in memory. */
export function reconcileLegacyTable(options: LegacyOptions): Promise<void> {
  const target = { ...options, table: required(options.table, '--table') };
  return connected(options, async (database) => {
    const ledgers = await adoptedLedgers(database, target);
    const checked = [];
    let separator = '';
    if (options.json) process.stdout.write('{"breaks":[');
    for (const ledger of ledgers) {
      let breaks = 0;
      const movements = await reconcile(database, ledger, async (batch) => {
        for (const found of batch) {
          process.exitCode = 1;
          if (options.json) process.stdout.write(separator + JSON.stringify(found));
          else say(describeBreak(found));
          separator = ',';
        }
        breaks += batch.length;
        // Or a slow reader would leave them all waiting in memory.
        if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
      });
      checked.push({ table: tableOf(ledger), column: ledger.quantity.name, movements, breaks });
      if (!options.json)
        say(`${nameOf(ledger)}: ${counted(breaks, 'break')} in ${counted(movements, 'movement')}.`);
    }
    if (options.json) console.log(`],"checked":${JSON.stringify(checked)}}`);
  });
}
