import { Inject, Injectable } from '@nestjs/common';
import type { Location } from '@sanad/contracts';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { SallaApi, SallaFailure, unlessRefused } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { SallaCaller } from '../calls/salla-caller';
import { Grants } from '../connection/grants';
import { storeIdOfToken } from '../connection/send-refresh';
import { Vault } from '../connection/vault';
import { reviseStore } from '../store/registry';
import { type StoreChanges, StoreRow } from '../store/store.entity';
import { findStore, storesDue } from '../store/stores.store';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';

const REST_MS = { done: 6 * 3_600_000, paused: 15 * 60_000, failed: 15_000 };
const TIMEOUT_MS = 120_000;

type Decision = (store: StoreRow, work: UnitOfWork) => StoreChanges | Promise<StoreChanges>;

const after = (restMs: number): StoreChanges => ({ upkeep_at: new Date(Date.now() + restMs) });

/** Tries each store's token, which confirms an uninstall or ends a pause, and keeps its branches in step. */
@Injectable()
export class Upkeep {
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly caller: SallaCaller,
    private readonly vault: Vault,
    private readonly grants: Grants,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(STORES_SETTINGS) private readonly settings: StoresSettings,
    leases: Leases,
    jobs: Jobs,
  ) {
    this.dispatcher = new Dispatcher(
      {
        name: 'upkeep',
        due: () => storesDue(database, 'upkeep_at'),
        step: (id, lease) => this.visit(id, lease),
      },
      leases,
      jobs,
    );
  }

  private async visit(id: string, lease: Lease): Promise<void> {
    const asked = await this.database.manager.findOneBy(StoreRow, {
      id,
      upkeep_at: LessThanOrEqual(new Date()),
    });
    if (!asked) return;
    const decide = await this.read(asked, lease.signal);
    await this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      await reviseStore(work, id, firstCause(), (store) => {
        // New tokens or a webhook came meanwhile, and what was read may be from before them.
        const isOutdated = store.upkeep_at?.getTime() !== asked.upkeep_at?.getTime();
        return isOutdated ? {} : decide(store, work);
      });
    });
  }

  private async read({ id, installed }: StoreRow, signal: AbortSignal): Promise<Decision> {
    const retryLimit = { signal, until: Date.now() + TIMEOUT_MS };
    const salla = new SallaApi(
      (call) => this.caller.send(id, call, { evenIfPaused: true }),
      'reconciliation',
      retryLimit,
    );
    let verified: (store: StoreRow) => StoreChanges = () => ({});
    try {
      const info = await unlessRefused(salla.storeInfo());
      // An install names its store under Salla's signature, and needs no second opinion.
      const ownerId = installed ? id : (info?.id ?? (await this.ownerOfToken(id)));
      if (ownerId !== id) return (store, work) => this.grants.handOver(work, store, ownerId);
      // An install gives no name.
      verified = (store) => ({
        ...this.working(store),
        name: store.name === id ? (info?.name ?? id) : store.name,
      });
      const branches = await unlessRefused(salla.branches());
      return (store) => ({
        ...verified(store),
        locations: branches ? withBranches(store.locations ?? [], branches) : store.locations,
        ...after(REST_MS.done),
      });
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      if (error.kind === 'store_unavailable') return () => after(REST_MS.paused);
      this.logger.warn({ store: id, cause: error.message }, 'a store could not be read');
      return (store) => ({ ...verified(store), ...after(REST_MS.failed) });
    }
  }

  /** For a token that may not read the store's info. The row is read anew, since that call may have refreshed the token. */
  private async ownerOfToken(id: string): Promise<string> {
    const { access_token } = this.vault.open(await findStore(this.database.manager, id));
    const ownerId = access_token && (await storeIdOfToken(access_token, this.settings));
    if (!ownerId) throw new SallaFailure('outage', 'Salla has not said which store the token is for');
    return ownerId;
  }

  private working(store: StoreRow): StoreChanges {
    if (store.token_health === 'dead') return {};
    const state = this.vault.open(store).refresh_token ? 'connected' : 'trial';
    return state === store.state ? {} : { state, reason: null };
  }
}

/** A branch that Salla no longer lists stays, inactive: orders and stock may still name it. */
function withBranches(known: Location[], listed: Location[]): Location[] {
  const byId = new Map(
    known.map((location) => [
      location.id,
      location.outside_salla ? location : { ...location, active: false, is_default: false },
    ]),
  );
  for (const branch of listed) byId.set(branch.id, branch);
  return [...byId.values()];
}
