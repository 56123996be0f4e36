import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { onceEach, Problem, Services, type WriteRequest } from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import { Keyring } from './keyring';

/** Where every change to a store's users and keys is made, one at a time. */
@Injectable()
export class AccessDesk {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly services: Services,
  ) {}

  store(id: string): Promise<Store> {
    return this.services.ask('stores', `/v1/stores/${id}`);
  }

  /** What `change` returns is stored for replays, so it must hold no secret. */
  async write<Reply extends object>(
    store: string,
    request: WriteRequest,
    change: (manager: EntityManager) => Promise<Reply>,
  ): Promise<Reply> {
    try {
      return await this.database.transaction(async (manager) => {
        await manager.query('SELECT pg_advisory_xact_lock(hashtext($1))', [`access ${store}`]);
        const answers = await onceEach(manager, [{ request }], async (fresh) =>
          fresh.length > 0 ? [await change(manager)] : [],
        );
        const [answer] = answers.values();
        if (answer instanceof Problem) throw answer;
        return answer as Reply;
      });
    } finally {
      // A commit whose answer was lost has still happened.
      this.keyring.forget();
    }
  }
}
