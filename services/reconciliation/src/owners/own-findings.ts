import { Inject, Injectable } from '@nestjs/common';
import { type Page, Problem } from '@sanad/http';
import { BATCH_RECORDS, type DeadLetter, deadLetterFinding, type StoredFinding } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { type Row, SELF, type Verdict } from '../discrepancies/discrepancy';
import { record } from '../discrepancies/record';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';

const verdictOf = (owner: string, finding: StoredFinding): Verdict => ({
  ...finding,
  owner,
  stands: true,
  at: finding.raised_at,
});

/** Reads the owners' findings from the owners, where events give only what has changed since the bus's retention began. */
@Injectable()
export class OwnFindings {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
  ) {}

  async readOne(row: Row): Promise<void> {
    const { store_id, kind, subject, owner } = row;
    const began = new Date();
    const [finding] = await this.services.request<StoredFinding[]>(owner, '/internal/findings', {
      store_id,
      kind,
      subject,
    });
    await this.take([finding ? verdictOf(owner, finding) : { ...row, stands: false }], began);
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
    await this.closeUnheard(owner, store_id, began);
  }

  private async readFindings(owner: string, store_id: string | undefined, began: Date): Promise<void> {
    let after: string[] | undefined;
    do {
      const page = await this.services.request<StoredFinding[]>(owner, '/internal/findings', {
        store_id,
        after,
      });
      await this.take(
        page.map((finding) => verdictOf(owner, finding)),
        began,
      );
      const last = page[BATCH_RECORDS - 1];
      after = last && [last.store_id, last.kind, last.subject];
    } while (after);
  }

  private async readDeadLetters(owner: string, store_id: string | undefined, began: Date): Promise<void> {
    const isWanted = (its: string | null): boolean =>
      store_id === undefined || its === null || its === store_id;
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: Page<DeadLetter> = await this.services.request(
        owner,
        `/v1/services/${owner}/dead-letters?limit=200&cursor=${cursor}`,
      );
      const verdicts = page.data.flatMap(({ id, cause, order_id, store_id: its, parked_at }): Verdict | [] =>
        cause !== null && isWanted(its)
          ? {
              ...deadLetterFinding(id, cause, order_id),
              store_id: its ?? '',
              owner,
              sides: null,
              ref: null,
              stands: true,
              at: parked_at,
            }
          : [],
      );
      await this.take(verdicts, began);
      cursor = page.next_cursor;
    }
  }

  /** Whatever still stands has been heard of since `began`, so the rest is over. */
  private async closeUnheard(owner: string, store_id: string | undefined, began: Date): Promise<void> {
    // Missed records are told once and never stand; this service's own are not findings.
    const unheard = `SELECT * FROM discrepancies WHERE owner = $1 AND ($2::text IS NULL OR store_id IN ($2, '')) AND state <> 'closed'
      AND heard_at < $3 AND kind <> 'records_missed' AND (owner <> '${SELF}' OR kind = 'dead_letter') LIMIT ${BATCH_RECORDS}`;
    for (let rows; (rows = await this.database.query<Row[]>(unheard, [owner, store_id, began])).length > 0;)
      await this.take(
        rows.map((row) => ({ ...row, stands: false })),
        began,
      );
  }

  private async take(verdicts: Verdict[], began: Date): Promise<void> {
    if (verdicts.length > 0) await this.database.transaction((manager) => record(manager, verdicts, began));
  }
}
