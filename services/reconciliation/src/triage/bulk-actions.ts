import { Injectable } from '@nestjs/common';
import type { Discrepancy } from '@sanad/extracts';
import { Problem, type Viewer } from '@sanad/http';
import { setTimeout } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { findDiscrepancy } from '../discrepancies/discrepancies.store';
import type { DiscrepancyRow } from '../discrepancies/discrepancy';
import type { FixAuthor } from '../discrepancies/send-fix-request';
import { discrepancyView, refuseIfChanged } from '../discrepancies/view';
import { type Decision, saveDecision } from './decisions.store';
import { Fixer, requireFixRequest } from './fixer';
import {
  type BulkScope,
  countPreviewed,
  dropPreviewed,
  insertPreview,
  nextPreviewed,
} from './previews.store';

const EXAMPLES = 5;
const DECIDED_AT_ONCE = 1_000;

/** One call fixes for this long, which is well within the gateway's timeout. */
const FIXING_MS = 10_000;

export interface BulkPreview {
  preview_id: string;
  count: number;
  examples: Discrepancy[];
}

export interface BulkResult {
  done: number;
  /** Each with its current facts. */
  refused: { code: string; detail: string; current: Discrepancy }[];
  /** Send the same request again until this is 0. */
  remaining: number;
}

/** Acts on a whole cause: on the discrepancies that its preview counted, unless they have changed since. */
@Injectable()
export class BulkActions {
  constructor(
    private readonly database: DataSource,
    private readonly fixer: Fixer,
  ) {}

  async preview(preview: BulkScope, viewer: Viewer): Promise<BulkPreview> {
    const { manager } = this.database;
    await insertPreview(manager, preview);
    const examples = await nextPreviewed(manager, preview, { limit: EXAMPLES });
    if (!examples[0]) throw Problem.of('cause_has_nothing_open', { cause: preview.cause });
    if (preview.action === 'fix') requireFixRequest(examples[0], viewer);
    const count = await countPreviewed(manager, preview);
    return { preview_id: preview.id, count, examples: examples.map((row) => discrepancyView(row, viewer)) };
  }

  decide(preview: BulkScope, decision: Decision, viewer: Viewer): Promise<BulkResult> {
    return this.database.transaction(async (manager) => {
      const rows = await nextPreviewed(manager, preview, { limit: DECIDED_AT_ONCE, lock: true });
      if (rows.length === 0) throw Problem.of('bulk_preview_used_up');
      await dropPreviewed(manager, preview, rows);
      const [unchanged, refused]: [DiscrepancyRow[], BulkResult['refused']] = [[], []];
      for (const row of rows) {
        const refusal = decision.action === 'accept' ? refuseIfChanged(row, row.previewed, viewer) : null;
        if (refusal)
          refused.push({ code: refusal.code, detail: refusal.detail, current: discrepancyView(row, viewer) });
        else unchanged.push(row);
      }
      await saveDecision(manager, unchanged, decision);
      return { done: unchanged.length, refused, remaining: await countPreviewed(manager, preview) };
    });
  }

  /** Oldest first. A service that does not answer ends the call, and what has not been tried stays in the preview. */
  async fix(preview: BulkScope, perSecond: number, by: Viewer & FixAuthor): Promise<BulkResult> {
    const { manager } = this.database;
    const [result, start] = [{ done: 0, refused: [] as BulkResult['refused'] }, Date.now()];
    const rows = await nextPreviewed(manager, preview, { limit: (perSecond * FIXING_MS) / 1000 });
    if (rows.length === 0) throw Problem.of('bulk_preview_used_up');
    for (const row of rows) {
      if (Date.now() > start + FIXING_MS) break;
      const pause = setTimeout(1000 / perSecond);
      try {
        await this.fixer.fix(row, row.previewed, by);
        result.done++;
      } catch (error) {
        if (!(error instanceof Problem) || error.status >= 500) throw error;
        const current = discrepancyView(await findDiscrepancy(manager, row), by);
        result.refused.push({ code: error.code, detail: error.message, current });
      }
      await dropPreviewed(manager, preview, [row]);
      await pause;
    }
    return { ...result, remaining: await countPreviewed(manager, preview) };
  }
}
