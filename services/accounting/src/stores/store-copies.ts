import { Injectable } from '@nestjs/common';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { findStore, setTimezone, type StoreCopy } from './store-copies.store';

@Injectable()
export class StoreCopies {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
  ) {}

  /** A request can overtake the event that announces its store. */
  async get(id: string): Promise<StoreCopy> {
    const store = await findStore(this.database.manager, id);
    if (store) return store;
    await setTimezone(this.database.manager, id, (await this.services.store(id)).timezone);
    return this.get(id);
  }
}
