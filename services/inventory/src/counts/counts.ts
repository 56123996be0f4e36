import type { Instant } from '@sanad/contracts';
import { MAX_FIELD_ERRORS, Problem } from '@sanad/http';
import { hash } from 'node:crypto';
import { In } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { keyOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';
import { Count } from './count.entity';
import { applyCount, type CountLine, type Difference, isCounted, weighCount } from './decide-count';

export interface NewCount {
  lines: CountLine[];
  asOf: Instant;
  /** False if `asOf` is now only because the caller gave no time. */
  isTimeGiven: boolean;
  reference: string | null;
}

async function weigh(book: Book, lines: CountLine[], asOf: Instant): Promise<Difference[]> {
  await book.load(lines.map(({ item }) => item));
  const tailOf = await book.tailsAfter(
    lines.map((line) => book.ledger.at(line)),
    asOf,
  );
  return weighCount(book, lines, asOf, (balance) => tailOf(balance).units);
}

const worthShowing = (weighed: Difference[]): Difference[] =>
  weighed.filter(({ quantity, expected, outcome }) => quantity !== expected || outcome === 'new');

function reportHeld(book: Book, { id, state, differences }: Count): void {
  const lines = differences.filter(({ outcome }) => outcome === 'implausible').length;
  const detail = `Count ${id} waits for review, and none of it is applied. Implausible lines: ${lines}`;
  book.report({
    kind: 'count_held',
    subject: `count:${id}`,
    severity: 'warning',
    detail: state === 'held' ? detail : null,
  });
}

/** A line that was counted before a sale and one that was counted after it give different stock, and only a person knows which. */
function assertNotMovedSinceExport({ ledger }: Book, lines: CountLine[], weighed: Difference[]): void {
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
  if (errors.length === 0) return;
  const detail =
    'Stock has moved since the export that this count comes from. Give as_of: when it was counted';
  throw new Problem(422, 'count_time_needed', detail, { errors: errors.slice(0, MAX_FIELD_ERRORS) });
}

/** Applies it whole, or holds it whole. One with a reference that has been seen is `repeated`, and changes nothing. */
export async function takeCount(
  book: Book,
  { lines, asOf, isTimeGiven, reference }: NewCount,
  isPreview: boolean,
  by: Author,
): Promise<{ count: Count; repeated: boolean; stock_moved: boolean }> {
  const { manager } = book.work;
  const store_id = book.storeId;
  const digest = hash(
    'sha256',
    JSON.stringify(lines.map((line) => `${keyOf(line)} ${line.quantity}`).sort()),
  );
  const earlier =
    reference && (await manager.findOneBy(Count, { store_id, reference, state: In(['applied', 'held']) }));
  if (earlier && earlier.digest !== digest)
    throw new Problem(409, 'reference_taken', `Count ${earlier.id} has this reference, and other lines`);
  const weighed = await weigh(book, lines, asOf);
  if (earlier) {
    const differs = weighed.filter(isCounted).some(({ quantity, expected }) => quantity !== expected);
    return { count: earlier, repeated: true, stock_moved: differs && earlier.state === 'applied' };
  }
  if (!isTimeGiven) assertNotMovedSinceExport(book, lines, weighed);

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
    created_at: new Date(book.ledger.now),
    counted: lines.length,
    waiting: state === 'held' ? lines : null,
    differences: worthShowing(weighed),
  };
  if (!isPreview) {
    if (state === 'applied') applyCount(book, { id: count.id, lines, asOf }, weighed, by);
    if (state === 'held') reportHeld(book, count);
    await manager.insert(Count, count);
  }
  return { count, repeated: false, stock_moved: false };
}

/** An approval allows for whatever has moved while the count waited. */
export async function reviewCount(
  book: Book,
  count: Count,
  state: 'applied' | 'rejected',
  by: Author,
): Promise<Count> {
  const { id, waiting: lines } = count;
  if (count.state === state) return count;
  if (!lines) throw new Problem(409, 'count_closed', `Count ${id} is ${count.state}`);
  const changes = { state, waiting: null, differences: count.differences };
  if (state === 'applied') {
    const asOf = count.as_of.toISOString();
    const weighed = await weigh(book, lines, asOf);
    applyCount(book, { id, lines, asOf }, weighed, by);
    changes.differences = worthShowing(weighed);
  }
  await book.work.manager.update(Count, id, changes);
  reportHeld(book, Object.assign(count, changes));
  return count;
}
