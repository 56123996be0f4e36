import type { Instant } from '@sanad/contracts';
import { MAX_FIELD_ERRORS } from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { forEachInSlices } from '@sanad/workers';
import { hash } from 'node:crypto';
import { In } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { type Balance, keyOf } from '../ledger/balance';
import type { Author } from '../ledger/ledger';
import { tailsAfter } from '../ledger/ledger.store';
import type { StockBatch } from '../stock/stock-batch';
import { Count } from './count.entity';
import { applyCount, assessCount, type CountLine, type Difference, isCounted } from './decide-count';

export interface NewCount {
  lines: CountLine[];
  asOf: Instant;
  /** False if `asOf` is now only because the caller gave no time. */
  isTimeGiven: boolean;
  reference: string | null;
}

async function assess(batch: StockBatch, lines: CountLine[], asOf: Instant): Promise<Difference[]> {
  await batch.load(lines.map(({ item }) => item));
  const balances: Balance[] = [];
  await forEachInSlices(lines, (line) => balances.push(batch.ledger.at(line)));
  const tailOf = await tailsAfter(batch, balances, asOf);
  return assessCount(batch, lines, asOf, (balance) => tailOf(balance).units);
}

const applyInSlices = (...[batch, count, differences, by]: Parameters<typeof applyCount>): Promise<void> =>
  forEachInSlices(differences, (difference) => applyCount(batch, count, [difference], by));

const worthShowing = (weighed: Difference[]): Difference[] =>
  weighed.filter(({ quantity, expected, outcome }) => quantity !== expected || outcome === 'new');

function reportHeld(batch: StockBatch, { id, state, differences }: Count): void {
  const lines = differences.filter(({ outcome }) => outcome === 'implausible').length;
  const detail = `Count ${id} waits for review, and none of it is applied. Implausible lines: ${lines}`;
  batch.report({
    kind: 'count_held',
    subject: `count:${id}`,
    severity: 'warning',
    detail: state === 'held' ? detail : null,
  });
}

/** A line that was counted before a sale and one that was counted after it give different stock, and only a person knows which. */
function refuseIfMoved(
  { ledger }: StockBatch,
  lines: CountLine[],
  weighed: Difference[],
): Refusal | undefined {
  const errors = weighed.filter(isCounted).flatMap((difference) => {
    const exported = lines[difference.line]?.exported_quantity;
    const { on_hand, version } = ledger.at(difference);
    if (exported === undefined || exported === on_hand || version === 0) return [];
    const field = `lines.${difference.line}.item`;
    return {
      field,
      message: `${field} ${difference.item} had ${exported} at the export, and has ${on_hand} now`,
    };
  });
  return errors[0] && refuse('count_time_needed', {}, { errors: errors.slice(0, MAX_FIELD_ERRORS) });
}

/** Applies it whole, or holds it whole. One with a reference that has been seen is `repeated`, and changes nothing. */
export async function takeCount(
  batch: StockBatch,
  { lines, asOf, isTimeGiven, reference }: NewCount,
  isPreview: boolean,
  by: Author,
): Promise<{ count: Count; repeated: boolean; stock_moved: boolean } | Refusal> {
  const { manager, storeId: store_id } = batch;
  const digest = hash(
    'sha256',
    JSON.stringify(lines.map((line) => `${keyOf(line)} ${line.quantity}`).sort()),
  );
  const earlier =
    reference && (await manager.findOneBy(Count, { store_id, reference, state: In(['applied', 'held']) }));
  if (earlier && earlier.digest !== digest) return refuse('count_reference_taken', { count: earlier.id });
  const weighed = await assess(batch, lines, asOf);
  if (earlier) {
    const differs = weighed.filter(isCounted).some(({ quantity, expected }) => quantity !== expected);
    return { count: earlier, repeated: true, stock_moved: differs && earlier.state === 'applied' };
  }
  const refusal = isTimeGiven ? undefined : refuseIfMoved(batch, lines, weighed);
  if (refusal) return refusal;

  const has = (wanted: Difference['outcome']): boolean => weighed.some(({ outcome }) => outcome === wanted);
  const onlyCompares =
    has('compared') && weighed.every(({ outcome }) => outcome === 'compared' || outcome === 'not_counted');
  const state = has('implausible') ? 'held' : onlyCompares ? 'compared' : 'applied';
  const count: Count = {
    id: uuidv7(),
    store_id,
    reference,
    digest,
    state,
    as_of: new Date(asOf),
    actor: by.actor,
    created_at: new Date(batch.ledger.now),
    counted: lines.length,
    waiting: state === 'held' ? lines : null,
    differences: worthShowing(weighed),
  };
  if (!isPreview) {
    if (state === 'applied') await applyInSlices(batch, { id: count.id, lines, asOf }, weighed, by);
    if (state === 'held') reportHeld(batch, count);
    await manager.insert(Count, count);
  }
  return { count, repeated: false, stock_moved: false };
}

/** An approval allows for whatever has moved while the count waited. */
export async function reviewCount(
  batch: StockBatch,
  count: Count,
  state: 'applied' | 'rejected',
  by: Author,
): Promise<Count | Refusal> {
  const { id, waiting: lines } = count;
  if (count.state === state) return count;
  if (!lines) return refuse('count_not_held', { count: id, state: count.state });
  const changes = { state, waiting: null, differences: count.differences };
  if (state === 'applied') {
    const asOf = count.as_of.toISOString();
    const weighed = await assess(batch, lines, asOf);
    await applyInSlices(batch, { id, lines, asOf }, weighed, by);
    changes.differences = worthShowing(weighed);
  }
  await batch.manager.update(Count, id, changes);
  reportHeld(batch, Object.assign(count, changes));
  return count;
}
