import { Inject, Injectable } from '@nestjs/common';
import type { StoreEvent } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { firstCause, type Message, type UnitOfWork } from '@sanad/messaging';
import { type StoreRecord, StoreReplica } from '@sanad/service';
import type { Author } from '../ledger/ledger';
import { readStoreCopy } from '../store-copy/store-copy.store';
import { copyStore } from './copy-store';
import { StockBatches } from './stock-batches';

/** The refusals that an outdated copy of the store, its locations or its stock owner can cause. */
const MAY_BE_STALE = ['not_found', 'invalid_request', 'stock_owned_by_salla'];
const SOURCE = /^[ -~]{1,200}$/;

export const senderOf = ({ headers, cause }: Message): Author => ({
  actor: SOURCE.exec(headers.ce_source ?? '')?.[0] ?? 'command',
  cause,
});

@Injectable()
export class StoreCopies extends StoreReplica {
  @Inject(StockBatches) private readonly batches!: StockBatches;

  /** A request can arrive before its store's event, so the copy is refreshed before such a refusal is final. */
  async withNewest<T>(storeId: string, attempt: () => Promise<T>): Promise<T> {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && MAY_BE_STALE.includes(error.code))) throw error;
    }
    await this.refresh(storeId);
    return attempt();
  }

  protected override async storedVersion(storeId: string): Promise<number> {
    return (await readStoreCopy({ manager: this.database.manager, storeId })).version;
  }

  protected async save(
    work: UnitOfWork,
    record: StoreRecord,
    event: Message<StoreEvent> | null,
  ): Promise<void> {
    // An event from before a restore would end the pause on writes, and a newer one is on its way.
    if (event && work.restores.isSuperseded(event.headers)) return;
    const by = event ? senderOf(event) : { actor: 'stores', cause: firstCause() };
    await this.batches.open(work, record.store.id, (batch) =>
      copyStore(batch, record.store, record.version, by),
    );
  }
}
