import { Injectable } from '@nestjs/common';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { publishStore } from './registry';
import { StoreRow, toStore } from './store.entity';

@Injectable()
export class CurrentStore implements CurrentState {
  async publishPage(work: UnitOfWork, id: string, _place: string, cause: Cause): Promise<PagePublished> {
    const row = await work.manager.findOne(StoreRow, { where: { id }, lock: { mode: 'pessimistic_write' } });
    if (!row) return { published: 0, next: null };
    await work.manager.update(StoreRow, id, { version: row.version + 1 });
    publishStore(work, { store: toStore(row), aggregate_version: row.version + 1, republished: true }, cause);
    return { published: 1, next: null };
  }
}
