import { Injectable } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import type { Store } from '@sanad/contracts';
import { onceEach, Problem, type WriteRequest } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource, type EntityManager } from 'typeorm';
import { adminsOf, lockAccess } from './access.store';
import { Keyring } from './keyring';

/** The operator is exempt: that key is itself a way in, and must be able to revoke one that has leaked. */
async function keepingAnAdmin<Reply>(
  manager: EntityManager,
  { store, id }: Caller,
  change: (manager: EntityManager) => Promise<Reply>,
): Promise<Reply> {
  if (store === null) return change(manager);
  // The key was checked before the lock was taken, and another admin may have removed its holder since.
  if (!(await adminsOf(manager, store)).includes(id)) throw Problem.of('no_longer_admin');
  const reply = await change(manager);
  if ((await adminsOf(manager, store)).length === 0) throw Problem.of('last_admin');
  return reply;
}

/** Where every change to a store's users and keys is made, one at a time. */
@Injectable()
export class AccessService {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly services: ServiceClient,
  ) {}

  store(id: string): Promise<Store> {
    return this.services.store(id);
  }

  /** What `change` returns is stored for replays, so it must hold no secret. */
  write<Reply extends object>(
    store: string,
    request: WriteRequest,
    change: (manager: EntityManager) => Promise<Reply>,
  ): Promise<Reply> {
    return this.withStoreLock(store, async (manager) => {
      const answers = await onceEach(manager, [{ request }], async (fresh) =>
        fresh.length > 0 ? [await keepingAnAdmin(manager, request.caller, change)] : [],
      );
      const [answer] = answers.values();
      if (answer instanceof Problem) throw answer;
      return answer as Reply;
    });
  }

  async withStoreLock<Reply>(
    store: string,
    change: (manager: EntityManager) => Promise<Reply>,
  ): Promise<Reply> {
    try {
      return await this.database.transaction(async (manager) => {
        await lockAccess(manager, store);
        return change(manager);
      });
    } finally {
      // A commit whose answer was lost has still happened.
      this.keyring.forget();
    }
  }
}
