import { messageOf } from '@sanad/telemetry';
import type { LegacyDatabase } from './database';
import { among, type Difference, differencesSql, type Key, unanchored } from './differences';
import { quoted } from './ledger';
import { isBypass, type Plan } from './plan';

/** The most rows that anchoring keeps locked at once. */
const BATCH_ROWS = 500;

/** Writes anchors beside a live application. It never waits for a row while holding another, so as to cause no deadlock. */
class Anchoring {
  written = 0;
  private readonly names: ReturnType<typeof quoted>;

  constructor(
    private readonly database: LegacyDatabase,
    private readonly plan: Plan,
  ) {
    this.names = quoted(plan.ledger, database.dialect.id);
  }

  /** The candidates may be stale, so each difference is worked out again under its row's lock. */
  async anchor(candidates: Key[]): Promise<void> {
    const { dialect, connection } = this.database;
    await connection.query(dialect.beginAnchoring);
    const free = await this.lock(candidates, `${dialect.rowLock} SKIP LOCKED`);
    if (free.length > 0) await this.write(await this.differences(free));
    await connection.query('COMMIT');

    const done = new Set(free.map((key) => JSON.stringify(key)));
    for (const key of candidates) if (!done.has(JSON.stringify(key))) await this.anchorBusyOrGone(key);
  }

  private async anchorBusyOrGone(key: Key): Promise<void> {
    const { dialect, connection } = this.database;
    const { ledger } = this.plan;
    await connection.query(dialect.beginAnchoring);
    const isGone = (await this.lock([key], dialect.rowLock)).length === 0;
    if (isGone) await connection.query(dialect.lockAbsentRow(ledger, among(dialect, ledger, 'ours', [key])));
    // A row that came back in between is not locked, and is left to the next run.
    await this.write((await this.differences([key])).filter((difference) => difference.isGone === isGone));
    await connection.query('COMMIT');
  }

  private lock(keys: Key[], clause: string): Promise<Key[]> {
    const { dialect, connection } = this.database;
    const key = this.names.key.map(({ column, theirs }) => dialect.keyAsText(column, theirs));
    const wanted = among(dialect, this.plan.ledger, 'theirs', keys);
    return connection.query(`SELECT ${key.join(', ')} FROM ${this.names.table} t WHERE ${wanted} ${clause}`);
  }

  private async differences(keys: Key[]): Promise<Difference[]> {
    const { dialect, connection } = this.database;
    return unanchored(await connection.query(differencesSql(dialect, this.plan.ledger, keys)));
  }

  private async write(differences: Difference[]): Promise<void> {
    const { dialect, connection } = this.database;
    const hasDoor = this.plan.after.length === 0;
    const rows = differences.flatMap(({ key, gap, quantity, lastAfter }) => {
      const isCorrection = isBypass(hasDoor, lastAfter);
      // A plan that gave no warning of a bypass is no consent to accept one.
      if (isCorrection && this.plan.bypasses === 0) return [];
      const texts = [gap, quantity ?? '0', isCorrection ? 'correction' : 'opening', 'sanad stock adopt'];
      const keyLiterals = this.plan.ledger.key.map((column, n) => dialect.keyLiteral(column, key[n] ?? ''));
      return `(${[...keyLiterals, ...texts.map((text) => dialect.text(text))].join(', ')}, TRUE)`;
    });
    if (rows.length === 0) return;
    await connection.query(
      `INSERT INTO ${this.names.movements}
        (${this.names.key.map(({ ours }) => ours).join(', ')}, delta, quantity_after, reason, actor, is_anchor)
      VALUES ${rows.join(', ')}`,
    );
    this.written += rows.length;
  }
}

async function writeAnchors(database: LegacyDatabase, plan: Plan): Promise<number> {
  const anchoring = new Anchoring(database, plan);
  // A second connection lists the candidates, so that the first can commit as it goes.
  const reader = await database.connectAgain();
  try {
    await reader.query(database.dialect.beginSnapshot);
    await reader.scan(differencesSql(database.dialect, plan.ledger), async (rows) => {
      const keys = unanchored(rows).map(({ key }) => key);
      while (keys.length > 0) await anchoring.anchor(keys.splice(0, BATCH_ROWS));
    });
  } finally {
    await reader.close();
  }
  return anchoring.written;
}

/** Carries out a plan, and answers how many anchors it wrote. */
export async function adopt(database: LegacyDatabase, plan: Plan): Promise<number> {
  try {
    for (const statement of plan.before) await database.connection.query(statement);
    const written = await writeAnchors(database, plan);
    for (const statement of plan.after) await database.connection.query(statement);
    return written;
  } catch (error) {
    throw new Error(`Adopting stopped: ${messageOf(error)}. Running it again goes on from there`, {
      cause: error,
    });
  }
}
