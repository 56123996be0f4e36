import { Injectable } from '@nestjs/common';
import { type RelocatedUnits, salesChannelOf } from '@sanad/contracts';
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
import { digestOf } from '../routing/stock-coverage';
import { Preflight } from './preflight';
import {
  type Move,
  movedOf,
  type RelocationEvidence,
  type RelocationIntent,
  type RelocationWrite,
} from './relocation';
import {
  addToRelocationLog,
  findByOperationKey,
  lockOperationKey,
  relocationsOfOrders,
} from './relocations.store';
import { TransitionEffects } from './transition-effects';
import { Verifier } from './verifier';

export interface Author {
  actor: string;
  cause: Cause;
}

export type RelocationRequest = OrderRef &
  Move &
  Pick<RelocationIntent, 'reason'> &
  Partial<Omit<RelocationIntent, 'request_digest'>>;

/** Records relocations, and runs them as remote writes. */
@Injectable()
export class Relocations {
  readonly writes: RemoteWrites<RelocationIntent, RelocationEvidence>;

  constructor(
    orders: OrderRecomputer,
    preflight: Preflight,
    verifier: Verifier,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    services: ServiceClient,
    jobs: Jobs,
  ) {
    this.writes = new RemoteWrites<RelocationIntent, RelocationEvidence>(
      {
        kind: 'relocation',
        subjectType: 'order',
        inTurn: true,
        isIdempotent: false,
        preflight: (write, lease) => preflight.run(write, lease),
        judge: (write, lease) => verifier.run(write, lease),
        follow: (work, write, step) => effects.follow(work, write, step),
      },
      { database, outbox, leases, services, jobs },
    );
    const effects: TransitionEffects = new TransitionEffects(this.writes, orders);
  }

  /** Whether it or a retry of it has moved the units, or still may, and they have not been moved back since. */
  async isInEffect(manager: EntityManager, { store_id, order_id }: OrderRef, id: string): Promise<boolean> {
    const commands = await relocationsOfOrders(manager, store_id, [order_id]);
    const tries = [id];
    let inEffect: RelocationWrite | undefined;
    for (const write of commands) {
      const { retry_of, source, destination } = write.intent;
      if (retry_of !== null && tries.includes(retry_of)) tries.push(write.id);
      if (movedOf(write) === false) continue;
      if (tries.includes(write.id)) inEffect = write;
      else if (source === inEffect?.intent.destination && destination === inEffect.intent.source)
        return false;
    }
    return inEffect !== undefined;
  }

  /** The same key gives the same relocation. The order's lock puts its relocations in sequence. */
  async request(
    work: UnitOfWork,
    asked: RelocationRequest,
    { actor, cause }: Author,
  ): Promise<{ write: RelocationWrite; isNew: boolean }> {
    const { store_id, order_id, source, destination, reason, operation_key = uuidv7() } = asked;
    const items = asked.items && inOrder(asked.items);
    const request_digest = digestOf([order_id, source, destination, items, reason, asked.expected_version]);
    await shareStoreCopies(work.manager, [store_id]);
    const [order] = (await lockOrders(work.manager, [asked])).values();
    if (!order) throw noSuchOrder(asked);
    if (!salesChannelOf(order.snapshot).allocatesStock)
      throw Problem.of('relocation_not_a_salla_order', { order: order.snapshot.reference ?? order_id });
    await lockOperationKey(work.manager, store_id, asked.drain_id ?? operation_key);
    const earlier = await findByOperationKey(work.manager, store_id, operation_key);
    if (earlier && earlier.intent.request_digest !== request_digest)
      throw Problem.of('relocation_key_reused', { id: earlier.id });
    if (earlier) return { write: earlier, isNew: false };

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
    const write = await this.writes.record(work, { ...about, intent });
    await addToRelocationLog(work, write, 'command', intent, actor);
    work.afterCommit(() => this.writes.wake());
    return { write, isNew: true };
  }
}

const inOrder = (items: RelocatedUnits[]): RelocatedUnits[] =>
  items.map(({ id, quantity }) => ({ id, quantity })).sort((a, b) => (a.id < b.id ? -1 : 1));
