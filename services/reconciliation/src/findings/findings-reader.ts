import { Inject, Injectable } from '@nestjs/common';
import { type Page, Problem } from '@sanad/http';
import { BATCH_RECORDS, type DeadLetter, deadLetterFinding, type StoredFinding } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { notReportedSince } from '../discrepancies/discrepancies.store';
import type { DiscrepancyRow, FindingReport } from '../discrepancies/discrepancy';
import { recordFindings } from '../discrepancies/record-findings.store';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';

const reportOf = (owner: string, finding: StoredFinding): FindingReport => ({
  ...finding,
  owner,
  isOpen: true,
  at: finding.raised_at,
});

/** Reads open findings from the services that own them. Events alone would miss whatever the bus no longer keeps. */
@Injectable()
export class FindingsReader {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
  ) {}

  async readOne(row: DiscrepancyRow): Promise<void> {
    const { store_id, kind, subject, owner } = row;
    const began = new Date();
    const [finding] = await this.services.request(owner, 'POST /internal/findings', {
      body: { store_id, kind, subject },
    });
    await this.save([finding ? reportOf(owner, finding) : { ...row, isOpen: false }], began);
  }

  /**
   * Reads a store's findings and those that belong to no store; without a store, all. Gives the owners that could not be
   * read, whose records stay as they are.
   */
  async readAll(storeId?: string, owners = this.settings.owners): Promise<string[]> {
    const unreachable = [];
    for (const owner of owners) {
      try {
        await this.readOwner(owner, storeId);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        unreachable.push(owner);
      }
    }
    return unreachable;
  }

  private async readOwner(owner: string, store_id: string | undefined): Promise<void> {
    const began = new Date();
    await this.readFindings(owner, store_id, began);
    await this.readDeadLetters(owner, store_id, began);
    await this.closeMissing(owner, store_id, began);
  }

  private async readFindings(owner: string, store_id: string | undefined, began: Date): Promise<void> {
    let after: string[] | undefined;
    do {
      const page = await this.services.request(owner, 'POST /internal/findings', {
        body: { store_id, after },
      });
      const reports = page.map((finding) => reportOf(owner, finding));
      await this.save(reports, began);
      const last = page[BATCH_RECORDS - 1];
      after = last && [last.store_id, last.kind, last.subject];
    } while (after);
  }

  private async readDeadLetters(owner: string, store_id: string | undefined, began: Date): Promise<void> {
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: Page<DeadLetter> = await this.services.request(
        owner,
        'GET /v1/services/{service}/dead-letters',
        { service: owner, query: { limit: 200, cursor } },
      );
      const reports = page.data.flatMap(
        ({ id, cause, order_id, store_id: store, parked_at }): FindingReport | [] => {
          if (cause === null || (store_id !== undefined && store !== null && store !== store_id)) return [];
          const finding = { ...deadLetterFinding(id, cause, order_id), sides: null, ref: null };
          return { ...finding, store_id: store ?? '', owner, isOpen: true, at: parked_at };
        },
      );
      await this.save(reports, began);
      cursor = page.next_cursor;
    }
  }

  /** Every open finding has been reported since `began`, so the others have ended. */
  private async closeMissing(owner: string, store_id: string | undefined, began: Date): Promise<void> {
    for (
      let rows;
      (rows = await notReportedSince(this.database.manager, owner, store_id, began)).length > 0;
    ) {
      const ended = rows.map((row) => ({ ...row, isOpen: false }));
      await this.save(ended, began);
    }
  }

  private async save(reports: FindingReport[], began: Date): Promise<void> {
    if (reports.length > 0)
      await this.database.transaction((manager) => recordFindings(manager, reports, began));
  }
}
