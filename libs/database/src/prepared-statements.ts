import { Client, DatabaseError } from 'pg';

/** A statement is prepared once it has run this often within one period. Reports and searches never run so often. */
const FREQUENT = { runs: 20, periodMs: 10_000 };
/** Each prepared statement takes memory in every connection that has run it. */
const MAX_PREPARED = 500;
/** A cached plan suits the size that its tables had when it was made, and a new table can grow a hundredfold before it is analysed. */
const PLAN_LIFETIME_MS = 2_000;
const BEGIN = 'START TRANSACTION';

const names = new Map<string, string>();
const recentRuns = new Map<string, number>();
let periodEndsAt = 0;
let namesIssued = 0;

function nameIfFrequent(sql: string): string | undefined {
  const known = names.get(sql);
  if (known !== undefined || names.size >= MAX_PREPARED) return known;
  if (performance.now() > periodEndsAt) {
    recentRuns.clear();
    periodEndsAt = performance.now() + FREQUENT.periodMs;
  }
  const runs = (recentRuns.get(sql) ?? 0) + 1;
  recentRuns.set(sql, runs);
  if (runs < FREQUENT.runs) return undefined;
  // The best plan for a page depends on its filters and its position, so pages are planned each time.
  if (/\bLIMIT\b(?! 1\b)/.test(sql)) return undefined;
  names.set(sql, `sanad_${++namesIssued}`);
  return names.get(sql);
}

/** A migration by a newer instance has changed the columns that a prepared statement returns. Trying again works. */
export const isStalePreparedStatement = ({ code, routine }: DatabaseError): boolean =>
  code === '0A000' && routine === 'RevalidateCachedQuery';

function forgetIfStale(error: unknown): never {
  if (error instanceof DatabaseError && isStalePreparedStatement(error)) names.clear();
  throw error;
}

/** A `pg` client that prepares the process's frequent statements, so that PostgreSQL does not parse and plan each run. */
export class PreparingClient extends Client {
  private plannedAt = performance.now();

  constructor(...config: ConstructorParameters<typeof Client>) {
    super(...config);
    const query = this.query.bind(this) as (...args: unknown[]) => Promise<unknown>;
    // `query` has too many overloads to override with types. TypeORM calls it only with a text and its values.
    Object.assign(this, {
      query: (text: unknown, values?: unknown, ...rest: unknown[]) => {
        if (text === BEGIN) return query(this.beginStatement());
        const hasValues = Array.isArray(values) && values.length > 0;
        const name = typeof text === 'string' && hasValues ? nameIfFrequent(text) : undefined;
        return name ? query({ name, text, values }).catch(forgetIfStale) : query(text, values, ...rest);
      },
    });
  }

  private beginStatement(): string {
    if (performance.now() - this.plannedAt < PLAN_LIFETIME_MS) return BEGIN;
    this.plannedAt = performance.now();
    // The caller gets a transaction in which nothing has run, so that it can still choose the isolation level.
    return `${BEGIN}; DISCARD PLANS; COMMIT AND CHAIN`;
  }
}
