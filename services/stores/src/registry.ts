import { Injectable } from '@nestjs/common';
import { type Store, storeEvents } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { RIYADH } from '@sanad/time';
import type { AddStore, ChangeStore } from './store-requests';
import { StoreRow, toStore } from './store.entity';

@Injectable()
export class Registry {
  constructor(private readonly sealer: Sealer) {}

  async add(request: AddStore, work: UnitOfWork, cause: Cause): Promise<Store> {
    const { id, name, access_token, refresh_token } = request;
    if (refresh_token && request.sole_holder !== true) {
      throw Problem.invalid({
        field: 'refresh_token',
        message:
          'refresh_token needs sole_holder: true. It works once, and a second use forces the merchant to reinstall',
      });
    }
    const tokens = Buffer.from(JSON.stringify({ access_token, refresh_token }));
    const row: StoreRow = {
      id,
      version: 1,
      name,
      timezone: request.timezone ?? RIYADH,
      stock_owner: request.stock_owner ?? 'salla',
      connected_at: new Date(work.now),
      sealed_tokens: (access_token ?? refresh_token) ? this.sealer.seal(tokens, id) : null,
    };
    const inserted = await work.manager
      .createQueryBuilder()
      .insert()
      .into(StoreRow)
      .values(row)
      .orIgnore()
      .returning('id')
      .execute();
    if ((inserted.raw as unknown[]).length === 0)
      throw new Problem(409, 'store_exists', `Store ${id} is already connected`);
    return publish(row, work, cause);
  }

  async change(id: string, request: ChangeStore, work: UnitOfWork, cause: Cause): Promise<Store> {
    const row = await work.manager.findOne(StoreRow, { where: { id }, lock: { mode: 'pessimistic_write' } });
    if (!row) throw Problem.notFound(`store ${id}`);
    const { name = row.name, timezone = row.timezone } = request;
    if (name === row.name && timezone === row.timezone) return toStore(row);
    const changes = { name, timezone, version: row.version + 1 };
    await work.manager.update(StoreRow, id, changes);
    return publish(Object.assign(row, changes), work, cause);
  }
}

function publish(row: StoreRow, work: UnitOfWork, cause: Cause): Store {
  const store = toStore(row);
  const type = row.version === 1 ? 'store.connected' : 'store.updated';
  work.publish(
    storeEvents,
    { type, store_id: row.id, aggregate_version: row.version, occurred_at: work.now, store },
    cause,
  );
  return store;
}
