import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { RelocatedUnits } from '@sanad/contracts';
import { Problem, Services } from '@sanad/http';
import { Leases } from '@sanad/leases';
import { type Cause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { RemoteWrites, type Step, type WriteState } from '@sanad/remote-write';
import { LOGGER } from '@sanad/service';
import { type Logger, meter } from '@sanad/telemetry';
import { DataSource, type EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { OrderBook } from '../core/order-book';
import { lockOrders, type OrderRef, shareStoreCopies } from '../core/orders.store';
import { SallaOrders } from '../core/salla-orders';
import { digestOf } from './cover';
import { Judge } from './judge';
import { allocate, holdAtDestination } from './order-effects';
import { Preflight } from './preflight';
import {
  type Command,
  type Evidence,
  evidenceOf,
  type Intent,
  type Move,
  movedOf,
  recordOf,
  refOf,
} from './relocation';
import { findingsOf } from './relocation-findings';
import { enter } from './relocation-ledger';

const MAX_REPLY_KEPT = 4_000;

/** The others are steps on the way, which nobody downstream acts on. */
const UNANNOUNCED: WriteState[] = ['prepared', 'sending', 'accepted', 'unknown', 'reconciling'];

/** Each of these decides where the units are, if anybody knows. */
const VERDICTS: WriteState[] = [
  'preflight_failed',
  'rejected',
  'confirmed',
  'accepted_unverified',
  'reviewed',
];

export interface Author {
  actor: string;
  cause: Cause;
}

export type Asked = OrderRef & Move & Pick<Intent, 'reason'> & Partial<Omit<Intent, 'request_digest'>>;

/** Takes in commands, and has the order, its stock and those downstream follow each. */
@Injectable()
export class Relocations implements OnModuleDestroy {
  readonly writes: RemoteWrites<Intent, Evidence>;
  private readonly duplicates = meter().createCounter('sanad_relocation_duplicates', {
    description: 'Commands and acknowledgements that came again, and changed nothing',
  });

  constructor(
    private readonly orders: SallaOrders,
    preflight: Preflight,
    judge: Judge,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    services: Services,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.writes = new RemoteWrites<Intent, Evidence>(
      {
        kind: 'relocation',
        inTurn: true,
        preflight: (command, lease) => preflight.run(command, lease),
        judge: (command, lease) => judge.run(command, lease),
        follow: (work, command, step) => this.follow(work, command, step),
      },
      { database, outbox, leases, services, logger },
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.writes.stop();
  }

  suppressed(store: string, what: 'command' | 'acknowledgement'): void {
    this.duplicates.add(1, { store, what });
  }

  /** With `lock`, nothing else changes it until the transaction ends. */
  async find(manager: EntityManager, storeId: string, id: string, lock = false): Promise<Command> {
    const [command] = await this.writes.select(
      manager,
      storeId,
      `AND id = $3 ${lock ? 'FOR UPDATE' : ''}`,
      id,
    );
    if (!command) throw Problem.notFound(`relocation ${id}`);
    return command;
  }

  async withKey(manager: EntityManager, storeId: string, key: string): Promise<Command | undefined> {
    return (await this.writes.select(manager, storeId, `AND intent ->> 'operation_key' = $3`, key))[0];
  }

  /** The same key gives the same command. The order's lock gives its commands their turns. */
  async request(
    work: UnitOfWork,
    asked: Asked,
    { actor, cause }: Author,
  ): Promise<{ command: Command; isNew: boolean }> {
    const { store_id, order_id, source, destination, reason, operation_key = uuidv7() } = asked;
    const items = asked.items && inOrder(asked.items);
    const request_digest = digestOf([order_id, source, destination, items, reason, asked.expected_version]);
    await shareStoreCopies(work.manager);
    const [order] = (await lockOrders(work.manager, [asked])).values();
    if (!order) throw Problem.notFound(`order ${order_id} in store ${store_id}`);
    await work.manager.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
      `${store_id} ${asked.drain_id ?? operation_key}`,
    ]);
    const earlier = await this.withKey(work.manager, store_id, operation_key);
    if (earlier && earlier.intent.request_digest !== request_digest)
      throw new Problem(
        422,
        'operation_key_reused',
        `Relocation ${earlier.id} has this operation key, and other content`,
      );
    if (earlier) return { command: earlier, isNew: false };

    const { expected_version = order.version, retry_of = null, compensates = null, drain_id = null } = asked;
    const links = { retry_of, try: asked.try ?? 1, compensates, drain_id };
    const intent = {
      operation_key,
      request_digest,
      source,
      destination,
      items,
      reason,
      expected_version,
      ...links,
    };
    const about = {
      store_id,
      subject: order_id,
      requested_by: actor,
      because: cause,
      bulk: drain_id !== null,
    };
    const command = await this.writes.record(work, { ...about, intent });
    await enter(work, command, 'command', intent, actor);
    work.afterCommit(() => this.writes.wake());
    return { command, isNew: true };
  }

  private async follow(work: UnitOfWork, command: Command, { call, heard, by }: Step): Promise<void> {
    const { state, detail, attempt_id } = command;
    const { actor, cause } = by ?? { actor: 'orders', cause: command.because };
    if (call)
      await enter(work, command, 'request', {
        attempt_id,
        path: call.path,
        body: call.body,
        digest: digestOf([call.path, call.body]),
      });
    if (heard)
      await enter(work, command, 'reply', {
        attempt_id,
        ...heard,
        ...('body' in heard && { body: heard.body.slice(0, MAX_REPLY_KEPT) }),
      });
    await enter(work, command, 'decision', { state, detail, moved: movedOf(command) }, actor);
    const isDecided = VERDICTS.includes(state) && movedOf(command) !== null;
    if (isDecided) await this.settleStock(work, command);
    if (!UNANNOUNCED.includes(state)) {
      const book = await OrderBook.open(work, [refOf(command)]);
      const testimony = { actor, action: `relocation.${state}`, source: 'relocation', stamp: null, cause };
      book.announce(refOf(command), recordOf(command), testimony);
      await book.save();
      await reviseFindings(work, command.store_id, findingsOf(command), cause);
    }
    // Each further try would read the order again, and only the merchant can grant a scope.
    if (heard?.outcome === 'not_sent' && heard.lacksScope)
      await this.writes.amend(work, command, { state: 'preflight_failed' });
    if (command.intent.compensates && isDecided && movedOf(command))
      await this.markCompensated(work, command);
  }

  private async settleStock(work: UnitOfWork, command: Command): Promise<void> {
    const { plan, moved, presumed } = evidenceOf(command);
    const sentSince = `AND subject = $3 AND sent_at > $4`;
    const later = await this.writes.select(
      work.manager,
      command.store_id,
      sentSince,
      command.subject,
      command.sent_at,
    );
    if (plan && (moved || presumed) && later.every((other) => movedOf(other) === false)) {
      const movedAt = command.sent_at?.toISOString() ?? null;
      await allocate(work, this.orders, command, { allocation: moved ? plan.after : plan.before, movedAt });
    }
    holdAtDestination(work, command, []);
    await work.manager.query(
      moved
        ? 'INSERT INTO acknowledgements (relocation_id, system) SELECT $1, id FROM systems WHERE store_id = $2 ON CONFLICT DO NOTHING'
        : 'DELETE FROM acknowledgements WHERE relocation_id = $1 AND acknowledged_at IS NULL',
      moved ? [command.id, command.store_id] : [command.id],
    );
  }

  private async markCompensated(work: UnitOfWork, { id, store_id, intent }: Command): Promise<void> {
    const reviewed = `AND id = $3 AND state = 'reviewed' FOR UPDATE`;
    for (const original of await this.writes.select(work.manager, store_id, reviewed, intent.compensates))
      await this.writes.amend(work, original, {
        state: 'compensated',
        detail: `Relocation ${id} has moved it back`,
      });
  }
}

const inOrder = (items: RelocatedUnits[]): RelocatedUnits[] =>
  items.map(({ id, quantity }) => ({ id, quantity })).sort((a, b) => (a.id < b.id ? -1 : 1));
