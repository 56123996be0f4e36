import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { findStore, setTimezone, type StoreCopy } from './store-copies.store';

@Injectable()
export class StoreCopies {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
  ) {}

  /** The owner answers 404 for a store that it does not have. */
  readFromOwner(id: string): Promise<Store> {
    return this.services.request('stores', `/v1/stores/${id}`);
  }

  /** A request can overtake the event that announces its store. */
  async get(id: string): Promise<StoreCopy> {
    const store = await findStore(this.database.manager, id);
    if (store) return store;
    await setTimezone(this.database.manager, id, (await this.readFromOwner(id)).timezone);
    return this.get(id);
  }
}
