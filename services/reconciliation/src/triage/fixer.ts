import { Injectable } from '@nestjs/common';
import { orThrow, Problem, requirePermission, type Viewer } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { Comparer } from '../comparing/comparer';
import { findDiscrepancy } from '../discrepancies/discrepancies.store';
import { type DiscrepancyRow, SELF } from '../discrepancies/discrepancy';
import { type FixAuthor, sendFixRequest } from '../discrepancies/send-fix-request';
import { discrepancyView, proposedFix, refuseIfChanged } from '../discrepancies/view';
import { FindingsReader } from '../findings/findings-reader';
import type { FixRequest } from '../kinds/kind';
import { kindOf } from '../kinds/kinds';

/** Throws unless Sanad can apply the fix, and the caller has the permission for it. */
export function requireFixRequest(row: DiscrepancyRow, { caller, language }: Viewer): FixRequest {
  const { request } = kindOf(row);
  if (!request) {
    const { description, command } = proposedFix(row, language);
    throw Problem.of('fix_is_manual', { fix: command ? `${description}: ${command}` : description });
  }
  requirePermission(caller, request.permission);
  return request;
}

/** Applies a fix only to the facts that it was proposed for. */
@Injectable()
export class Fixer {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly comparer: Comparer,
    private readonly findings: FindingsReader,
  ) {}

  async fix(seen: DiscrepancyRow, version: number, by: FixAuthor & Viewer): Promise<void> {
    orThrow(refuseIfChanged(seen, version, by));
    const request = requireFixRequest(seen, by);
    // Read before the facts, so that the order's own check covers whatever changes after them.
    const orderVersion = request.isVersioned ? await this.versionOfOrder(seen) : undefined;
    const began = new Date();
    await this.readAgain(seen);
    const current = (): Promise<DiscrepancyRow> => findDiscrepancy(this.database.manager, { id: seen.id });
    const row = await current();
    orThrow(refuseIfChanged(row, version, by));
    if (row.kind !== 'dead_letter' && row.heard_at < began)
      throw Problem.of('discrepancy_unconfirmed', {}, { current: discrepancyView(row, by) });
    if (!(await sendFixRequest(this.database, this.services, { row, request, orderVersion }, by)))
      orThrow(refuseIfChanged(await current(), version, by));
  }

  /** The stored discrepancy may be out of date. */
  private async readAgain(row: DiscrepancyRow): Promise<void> {
    // A dead letter does not change, and its replay finds out whether it is still there.
    if (row.kind === 'dead_letter') return;
    if (row.owner !== SELF) return this.findings.readOne(row);
    const { unreachable } = await this.comparer.compare(row.store_id, { order_ids: [row.order_id ?? ''] });
    if (unreachable.length > 0)
      throw Problem.unavailable(
        `Sanad cannot check the discrepancy, because ${unreachable.join(' and ')} did not answer`,
      );
  }

  private async versionOfOrder({ store_id, order_id }: DiscrepancyRow): Promise<number | undefined> {
    const [order] = await this.services.request('orders', 'POST /internal/stores/{store}/extracts', {
      store: store_id,
      body: { order_ids: [order_id ?? ''] },
    });
    return order?.version;
  }
}
