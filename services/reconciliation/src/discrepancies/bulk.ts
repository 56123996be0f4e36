import { Injectable } from '@nestjs/common';
import type { Discrepancy } from '@sanad/extracts';
import { Problem, type Viewer } from '@sanad/http';
import { setTimeout } from 'node:timers/promises';
import { DataSource, type EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { decide, type Decision } from './decisions';
import type { Row } from './discrepancy';
import { Fixer, remedyFor } from './fixer';
import type { Signature } from './remedy';
import { checkUnchanged, findDiscrepancy, show } from './view';

const EXAMPLES = 5;
const DECIDED_AT_ONCE = 1_000;

/** One call fixes for this long, which is well inside the gateway's patience. */
const FIXING_MS = 10_000;

export interface Scope {
  /** Without it, every store's. */
  store?: string;
  cause: string;
  action: Decision['action'] | 'fix';
}

export interface BulkPreview {
  preview_id: string;
  count: number;
  examples: Discrepancy[];
}

export interface BulkResult {
  done: number;
  /** Each as it now stands. */
  refused: { code: string; detail: string; current: Discrepancy }[];
  /** Send the same request again until none is. */
  remaining: number;
}

type Previewed = Row & { previewed: number };

const PREVIEWED = `FROM previews JOIN discrepancies ON discrepancies.id = discrepancy_id
  WHERE previews.id = $1 AND action = $2 AND cause = $3 AND store_id = coalesce($4, store_id)`;

const parametersOf = (previewId: string, { action, cause, store }: Scope): unknown[] => [
  previewId,
  action,
  cause,
  store,
];

/** Acts on a whole cause: on the discrepancies that its preview counted, and only while each is as it was then. */
@Injectable()
export class Bulk {
  constructor(
    private readonly database: DataSource,
    private readonly fixer: Fixer,
  ) {}

  async preview(scope: Scope, viewer: Viewer): Promise<BulkPreview> {
    const { manager } = this.database;
    const preview_id = uuidv7();
    await manager.query(
      `INSERT INTO previews SELECT $1, id, version, $2 FROM discrepancies WHERE state = 'open' AND cause = $3 AND store_id = coalesce($4, store_id)`,
      parametersOf(preview_id, scope),
    );
    const examples = await nextPreviewed(manager, preview_id, scope, EXAMPLES);
    if (!examples[0]) throw Problem.notFound(`open discrepancy with the cause ${scope.cause}`);
    if (scope.action === 'fix') remedyFor(examples[0], viewer);
    return {
      preview_id,
      count: await countPreviewed(manager, preview_id, scope),
      examples: examples.map((row) => show(row, viewer)),
    };
  }

  decide(previewId: string, scope: Scope, decision: Decision, by: Viewer): Promise<BulkResult> {
    return this.database.transaction(async (manager) => {
      const rows = await takePreviewed(manager, previewId, scope, DECIDED_AT_ONCE);
      const refused: BulkResult['refused'] = [];
      const unchanged = rows.filter((row) => {
        try {
          if (decision.action === 'accept') checkUnchanged(row, row.previewed, by);
          return true;
        } catch (error) {
          refused.push(refusalOf(error, row, by));
          return false;
        }
      });
      await decide(manager, unchanged, decision);
      return { done: unchanged.length, refused, remaining: await countPreviewed(manager, previewId, scope) };
    });
  }

  /** Oldest first. A service that does not answer ends the call, and what has not been tried stays in the preview. */
  async fix(previewId: string, scope: Scope, perSecond: number, by: Viewer & Signature): Promise<BulkResult> {
    const { manager } = this.database;
    const [result, start] = [{ done: 0, refused: [] as BulkResult['refused'] }, Date.now()];
    const rows = await nextPreviewed(manager, previewId, scope, (perSecond * FIXING_MS) / 1000);
    if (rows.length === 0) throw usedUp();
    for (const row of rows) {
      if (Date.now() > start + FIXING_MS) break;
      const turn = setTimeout(1000 / perSecond);
      try {
        await this.fixer.fix(row, row.previewed, by);
        result.done++;
      } catch (error) {
        result.refused.push(refusalOf(error, await findDiscrepancy(manager, row), by));
      }
      await dropPreviewed(manager, previewId, [row]);
      await turn;
    }
    return { ...result, remaining: await countPreviewed(manager, previewId, scope) };
  }
}

function refusalOf(error: unknown, row: Row, viewer: Viewer): BulkResult['refused'][number] {
  if (!(error instanceof Problem) || error.status >= 500) throw error;
  return { code: error.code, detail: error.message, current: show(row, viewer) };
}

async function nextPreviewed(
  manager: EntityManager,
  previewId: string,
  scope: Scope,
  limit: number,
  rest = '',
): Promise<Previewed[]> {
  return manager.query(
    `SELECT discrepancies.*, previews.version AS previewed ${PREVIEWED} ORDER BY discrepancy_id LIMIT ${limit} ${rest}`,
    parametersOf(previewId, scope),
  );
}

async function takePreviewed(
  manager: EntityManager,
  previewId: string,
  scope: Scope,
  limit: number,
): Promise<Previewed[]> {
  const rows = await nextPreviewed(manager, previewId, scope, limit, 'FOR UPDATE');
  if (rows.length === 0) throw usedUp();
  await dropPreviewed(manager, previewId, rows);
  return rows;
}

const usedUp = (): Problem =>
  new Problem(
    409,
    'preview_needed',
    'Nothing is left of that preview for this cause and action. Ask for a new one with ?preview=true',
  );

async function dropPreviewed(manager: EntityManager, previewId: string, rows: Row[]): Promise<void> {
  await manager.query('DELETE FROM previews WHERE id = $1 AND discrepancy_id = ANY ($2)', [
    previewId,
    rows.map(({ id }) => id),
  ]);
}

async function countPreviewed(manager: EntityManager, previewId: string, scope: Scope): Promise<number> {
  const [{ count }] = await manager.query<[{ count: number }]>(
    `SELECT count(*)::int ${PREVIEWED}`,
    parametersOf(previewId, scope),
  );
  return count;
}
