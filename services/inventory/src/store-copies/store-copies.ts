import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { firstCause, Outbox } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { Books } from '../ledger/books';
import { copyStore } from './copy-store';
import { readStoreCopy } from './store-copy';

/** The refusals that a store, a location or a stock owner from a moment ago would have spared. */
const MAY_BE_STALE = ['not_found', 'invalid_request', 'stock_owned_by_salla'];

/** A request can overtake the event that tells of its store, so the owner is asked before such a refusal stands. */
@Injectable()
export class StoreCopies {
  private readonly refreshing = new Map<string, Promise<void>>();

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly books: Books,
    private readonly services: ServiceClient,
  ) {}

  async withNewest<T>(storeId: string, attempt: () => Promise<T>): Promise<T> {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && MAY_BE_STALE.includes(error.code))) throw error;
    }
    // One that is under way may have asked too early. Callers that come together share the next.
    await this.refreshing.get(storeId)?.catch(() => undefined);
    const refresh =
      this.refreshing.get(storeId) ?? this.refresh(storeId).finally(() => this.refreshing.delete(storeId));
    this.refreshing.set(storeId, refresh);
    await refresh;
    return attempt();
  }

  private async refresh(storeId: string): Promise<void> {
    const newest = await this.services.request<{ store: Store; version: number }>(
      'stores',
      `/internal/stores/${storeId}`,
    );
    if (newest.version <= (await readStoreCopy(this.database.manager, storeId)).version) return;
    const by = { actor: 'stores', cause: firstCause() };
    await this.outbox.transaction((work) =>
      this.books.open(work, storeId, (book) => copyStore(book, newest.store, newest.version, by)),
    );
  }
}
