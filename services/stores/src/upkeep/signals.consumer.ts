import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type StoreSignal, storeSignals } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { SealedGrants } from '@sanad/salla';
import { Grants } from '../connection/grants';
import { reviseStore } from '../store/registry';
import { StoreRow } from '../store/store.entity';
import { insertStore } from '../store/stores.store';

@Controller()
export class SignalsConsumer {
  constructor(
    private readonly sealed: SealedGrants,
    private readonly grants: Grants,
  ) {}

  /** A webhook can be late or replayed, so all but a grant only brings a read forward, and the read decides. */
  @Consumes(storeSignals, { ordered: false })
  async heed(@Payload() messages: Message<StoreSignal>[], @Ctx() work: UnitOfWork): Promise<void> {
    const now = new Date(work.now);
    for (const { body, headers, cause } of messages) {
      const { type, store_id, sent_at, sealed_grant } = body;
      if (sealed_grant !== null) {
        const grant = this.sealed.open(sealed_grant, store_id);
        await insertStore(work, store_id);
        await reviseStore(work, store_id, cause, async (store) => {
          const changes = await this.grants.fromInstall(work, store, grant, sent_at);
          const wasReceivedBefore = work.restores.precedes(new Date(headers.ce_time ?? work.now));
          return wasReceivedBefore && changes.refresh_due_at
            ? { ...changes, refresh_pause: 'doubted' }
            : changes;
        });
      } else if (await work.manager.existsBy(StoreRow, { id: store_id })) {
        await reviseStore(work, store_id, cause, ({ sealed_tokens, authorized_at }) => {
          if (!sealed_tokens) return {};
          const reinstalledSince =
            sent_at !== null && authorized_at !== null && new Date(sent_at) < authorized_at;
          const reportsUninstall = type === 'app.uninstalled' && !reinstalledSince;
          return { upkeep_at: now, ...(reportsUninstall && { uninstall_reported_at: now }) };
        });
      }
    }
  }
}
