import { Injectable } from '@nestjs/common';
import type { OrderExtract } from '@sanad/extracts';
import { Problem, requirePermission, type Viewer } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { Comparer } from '../comparing/comparer';
import type { Remedy } from '../kinds/kind';
import { kindOf } from '../kinds/kinds';
import { OwnFindings } from '../owners/own-findings';
import { type Row, SELF } from './discrepancy';
import { applyRemedy, type Signature } from './remedy';
import { checkUnchanged, findDiscrepancy, proposedFix, show } from './view';

/** Throws unless Sanad can apply the fix, and this caller may have it. */
export function remedyFor(row: Row, { caller, language }: Viewer): Remedy {
  const { remedy } = kindOf(row);
  if (!remedy) {
    const { description, command } = proposedFix(row, language);
    throw new Problem(
      409,
      'by_hand',
      `Sanad cannot apply this fix. ${description}${command ? `: ${command}` : ''}`,
    );
  }
  requirePermission(caller, remedy.permission);
  return remedy;
}

const unconfirmed = (row: Row, viewer: Viewer): Problem =>
  new Problem(
    409,
    'facts_changed',
    'It could not be found again just now: news of its order is under way, or is parked',
    {
      current: show(row, viewer),
    },
  );

/** Applies a fix only to the facts that it was proposed for. */
@Injectable()
export class Fixer {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly comparer: Comparer,
    private readonly findings: OwnFindings,
  ) {}

  async fix(seen: Row, version: number, by: Signature & Viewer): Promise<void> {
    checkUnchanged(seen, version, by);
    const remedy = remedyFor(seen, by);
    // Read before the facts, so that the order's own check covers whatever changes after them.
    const orderVersion = remedy.isVersioned ? await this.versionOfOrder(seen) : undefined;
    const began = new Date();
    await this.readAgain(seen);
    const current = (): Promise<Row> => findDiscrepancy(this.database.manager, { id: seen.id });
    const row = await current();
    checkUnchanged(row, version, by);
    if (row.kind !== 'dead_letter' && row.heard_at < began) throw unconfirmed(row, by);
    if (!(await applyRemedy(this.database, this.services, { row, remedy, orderVersion }, by)))
      checkUnchanged(await current(), version, by);
  }

  /** The record is a copy, and may be behind. */
  private async readAgain(row: Row): Promise<void> {
    // A dead letter does not change, and its replay finds out whether it is still there.
    if (row.kind === 'dead_letter') return;
    if (row.owner !== SELF) return this.findings.readOne(row);
    const { unreachable } = await this.comparer.compare(row.store_id, { order_ids: [row.order_id ?? ''] });
    if (unreachable.length > 0)
      throw Problem.unavailable(
        `Its facts cannot be checked while this does not answer: ${unreachable.join(', ')}`,
      );
  }

  private async versionOfOrder({ store_id, order_id }: Row): Promise<number | undefined> {
    const [order] = await this.services.request<OrderExtract[]>(
      'orders',
      `/internal/stores/${store_id}/extracts`,
      { order_ids: [order_id] },
    );
    return order?.version;
  }
}
