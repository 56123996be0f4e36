import { Injectable } from '@nestjs/common';
import { UnitOfWork } from '@sanad/messaging';
import { type StoreRecord, StoreReplica } from '@sanad/service';
import { copyStore, readStoreCopy, type StoreCopy } from './store-copy.store';

@Injectable()
export class StoreCopies extends StoreReplica {
  protected save({ manager }: UnitOfWork, { store, version }: StoreRecord): Promise<void> {
    return copyStore(manager, store, version);
  }

  async get(id: string): Promise<StoreCopy> {
    await this.mustExist(id);
    return readStoreCopy(this.database.manager, id);
  }
}
