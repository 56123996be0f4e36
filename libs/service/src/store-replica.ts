import { Inject, Injectable } from '@nestjs/common';
import type { Store, StoreEvent } from '@sanad/contracts';
import { type Message, Outbox, type UnitOfWork } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';

/** A store as the stores service has it, at one version. */
export interface StoreRecord {
  store: Store;
  version: number;
}

/**
 * Keeps a service's copy of the store record up to date. Store events feed it, and it asks the stores service when a
 * request arrives before the event. A service says only which columns it keeps, and what a change triggers.
 */
@Injectable()
export abstract class StoreReplica {
  @Inject(DataSource) protected readonly database!: DataSource;
  @Inject(Outbox) private readonly outbox!: Outbox;
  @Inject(ServiceClient) private readonly services!: ServiceClient;
  private readonly refreshes = new Map<string, Promise<StoreRecord>>();

  /** The version of the copy, or 0 if the service has none. */
  protected async storedVersion(storeId: string): Promise<number> {
    const [copy] = await this.database.query<{ version: string }[]>(
      'SELECT version FROM store_copies WHERE id = $1',
      [storeId],
    );
    return Number(copy?.version ?? 0);
  }

  /** Saves the record, unless the copy has a higher version. `event` is null if the record was requested. */
  protected abstract save(
    work: UnitOfWork,
    record: StoreRecord,
    event: Message<StoreEvent> | null,
  ): Promise<void>;

  async applyEvents(work: UnitOfWork, events: Message<StoreEvent>[]): Promise<void> {
    for (const event of events) {
      const { store, aggregate_version: version } = event.body;
      if (store) await this.save(work, { store, version }, event);
    }
  }

  /** Throws 404 if the stores service has no such store. */
  async mustExist(storeId: string): Promise<void> {
    if ((await this.storedVersion(storeId)) === 0) await this.refresh(storeId);
  }

  /** Reads the current record from the stores service, and saves it if it is newer. */
  async refresh(storeId: string): Promise<StoreRecord> {
    // A read that is under way may have started before the change that the caller needs. Waiting callers share the next read.
    await this.refreshes.get(storeId)?.catch(() => undefined);
    const refresh =
      this.refreshes.get(storeId) ?? this.read(storeId).finally(() => this.refreshes.delete(storeId));
    this.refreshes.set(storeId, refresh);
    return refresh;
  }

  /** Reads the current record from the stores service, and saves nothing. */
  fetch(storeId: string): Promise<StoreRecord> {
    return this.services.request('stores', 'GET /internal/stores/{store}', { store: storeId });
  }

  private async read(storeId: string): Promise<StoreRecord> {
    const record = await this.fetch(storeId);
    if (record.version > (await this.storedVersion(storeId)))
      await this.outbox.transaction((work) => this.save(work, record, null));
    return record;
  }
}
