import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { RelocatedUnits } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { Jobs } from '@sanad/jobs';
import { Leases } from '@sanad/leases';
import { type Cause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { RemoteWrites } from '@sanad/remote-write';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource, type EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { OrderRecomputer } from '../lifecycle/order-recomputer';
import { lockOrders, noSuchOrder, type OrderRef, shareStoreCopies } from '../order/orders.store';
import { digestOf } from '../routing/cover';
import { Consequences } from './consequences';
import { Judge } from './judge';
import { Preflight } from './preflight';
import { type Command, type Evidence, type Intent, type Move, movedOf } from './relocation';
import { addToLedger } from './relocation-ledger';
import { type Duplicate, RelocationMetrics } from './relocation-metrics';

export interface Author {
  actor: string;
  cause: Cause;
}

export type Asked = OrderRef & Move & Pick<Intent, 'reason'> & Partial<Omit<Intent, 'request_digest'>>;

/** Takes in commands, and runs them as remote writes. */
@Injectable()
export class Relocations implements OnModuleDestroy {
  readonly writes: RemoteWrites<Intent, Evidence>;
  private readonly metrics: RelocationMetrics;

  constructor(
    orders: OrderRecomputer,
    preflight: Preflight,
    judge: Judge,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    services: ServiceClient,
    jobs: Jobs,
  ) {
    this.writes = new RemoteWrites<Intent, Evidence>(
      {
        kind: 'relocation',
        subjectType: 'order',
        inTurn: true,
        setsAValue: false,
        preflight: (command, lease) => preflight.run(command, lease),
        judge: (command, lease) => judge.run(command, lease),
        follow: (work, command, step) => consequences.follow(work, command, step),
      },
      { database, outbox, leases, services, jobs },
    );
    const consequences: Consequences = new Consequences(this.writes, orders);
    this.metrics = new RelocationMetrics(database);
  }

  onModuleDestroy(): Promise<void> {
    this.metrics.stop();
    return this.writes.stop();
  }

  suppressed(store: string, what: Duplicate): void {
    this.metrics.suppressed(store, what);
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

  /** Whether it, or a retry of it, has moved its units or may yet, and none have been sent back since. */
  async stands(manager: EntityManager, { store_id, order_id }: OrderRef, id: string): Promise<boolean> {
    const commands = await this.writes.select(manager, store_id, 'AND subject = $3 ORDER BY seq', order_id);
    const tries = [id];
    let standing: Command | undefined;
    for (const command of commands) {
      const { retry_of, source, destination } = command.intent;
      if (retry_of !== null && tries.includes(retry_of)) tries.push(command.id);
      if (movedOf(command) === false) continue;
      if (tries.includes(command.id)) standing = command;
      else if (source === standing?.intent.destination && destination === standing.intent.source)
        return false;
    }
    return standing !== undefined;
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
    await shareStoreCopies(work.manager, [store_id]);
    const [order] = (await lockOrders(work.manager, [asked])).values();
    if (!order) throw noSuchOrder(asked);
    if (order.snapshot.channel !== null)
      throw new Problem(
        409,
        'not_a_salla_order',
        `Order ${order_id} is not Salla's, so Salla cannot relocate it`,
      );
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
    await addToLedger(work, command, 'command', intent, actor);
    work.afterCommit(() => this.writes.wake());
    return { command, isNew: true };
  }
}

const inOrder = (items: RelocatedUnits[]): RelocatedUnits[] =>
  items.map(({ id, quantity }) => ({ id, quantity })).sort((a, b) => (a.id < b.id ? -1 : 1));
