import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { copyStore, readStoreCopy, type StoreCopy } from './store-copy';

@Injectable()
export class StoreCopies {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
  ) {}

  newest(id: string): Promise<{ store: Store; version: number }> {
    return this.services.request('stores', `/internal/stores/${id}`);
  }

  /** Refuses with 404 only once the owner has been asked: a request can overtake the event that tells of its store. */
  async known(id: string): Promise<StoreCopy> {
    const copy = await readStoreCopy(this.database.manager, id);
    if (copy.version > 0) return copy;
    const { store, version } = await this.newest(id);
    await this.database.transaction((manager) => copyStore(manager, store, version));
    return readStoreCopy(this.database.manager, id);
  }
}
