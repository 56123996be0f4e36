import { backfillCommands, type Instant, shipmentCommands, warehouseCommands } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { recordWrite } from '@sanad/remote-write';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef } from '../orders.store';
import { type Exchanges, isSilent, peersOf } from '../peers';
import type { Lanes } from './dispatch';
import { awaitedOf, stateOf, unlabelledIn } from './fulfillment';
import { FULFILLMENT_POLICY, type FulfillmentPolicy } from './fulfillment-policy';
import type { Case } from './handling';
import { toReallocate } from './lots';
import { SALLA_CHANGE, type SallaChange } from './messages';
import type { Reckoned } from './reckon';
import { returnStateOf } from './returns';

export const warehousePeer = (location: string): string => `warehouse:${location}`;

/** One location's backlog. */
export interface Lane {
  location: string;
  /** Not accepted yet, whether sent or `queued`. */
  waiting: number;
  queued: number;
  unlabelled: number;
  isSilent: boolean;
}

export async function lanesOf(
  manager: EntityManager,
  storeId: string,
  policy: FulfillmentPolicy,
  now: Instant,
): Promise<Lane[]> {
  const rows = await manager.query<Omit<Lane, 'isSilent'>[]>(
    `SELECT location, count(*) FILTER (WHERE state IN ('queued', 'sent'))::int AS waiting,
       count(*) FILTER (WHERE state = 'queued')::int AS queued, sum(unlabelled)::int AS unlabelled
     FROM fulfillments WHERE store_id = $1 AND (state IN ('queued', 'sent') OR unlabelled > 0) GROUP BY 1 ORDER BY 1`,
    [storeId],
  );
  const peers = rows.length > 0 ? await peersOf(manager, [storeId]) : [];
  return rows.map((row) => {
    const peer = peers.find((one) => one.peer === warehousePeer(row.location));
    return { ...row, isSilent: isSilent(peer, policy, now) };
  });
}

/** Packing goes on without a carrier only while the parcels can be stored. */
export const isDegraded = (lane: Lane, { max_unlabelled }: FulfillmentPolicy): boolean =>
  lane.isSilent || lane.unlabelled >= max_unlabelled;

class StoreLanes implements Lanes {
  constructor(
    readonly policy: FulfillmentPolicy,
    private readonly lanes: Lane[],
  ) {}

  isFull(location: string): boolean {
    return this.at(location).waiting >= this.policy.max_waiting;
  }

  admit(location: string): boolean {
    const lane = this.at(location);
    const isOpen = lane.queued === 0 && !isDegraded(lane, this.policy);
    lane.waiting++;
    lane.queued += Number(!isOpen);
    return isOpen;
  }

  private at(location: string): Lane {
    const known = this.lanes.find((lane) => lane.location === location);
    const lane = known ?? { location, waiting: 0, queued: 0, unlabelled: 0, isSilent: false };
    if (!known) this.lanes.push(lane);
    return lane;
  }
}

/** The warehouse side of one transaction: it loads each store's backlogs, and sends and saves what `reckon` decides. */
export class Floor {
  private readonly stores = new Map<string, StoreLanes>();
  private readonly handled = new Map<string, [OrderRef, Case]>();
  private readonly changes: [OrderRef, SallaChange, Cause][] = [];

  constructor(
    private readonly work: UnitOfWork,
    private readonly exchanges: Exchanges,
  ) {}

  async load(storeIds: string[]): Promise<void> {
    const { manager, now } = this.work;
    for (const id of storeIds) {
      if (this.stores.has(id)) continue;
      const policy = await FULFILLMENT_POLICY.read(manager, id);
      this.stores.set(id, new StoreLanes(policy, await lanesOf(manager, id, policy, now)));
    }
  }

  /** Undefined unless the store has been loaded. */
  of(storeId: string): StoreLanes | undefined {
    return this.stores.get(storeId);
  }

  caseOf(ref: OrderRef): Case | undefined {
    return this.handled.get(keyOf(ref))?.[1];
  }

  send({ store_id, order_id }: OrderRef, { its, messages }: Reckoned, cause: Cause): void {
    const ref = { store_id, order_id };
    this.handled.set(keyOf(ref), [ref, its]);
    for (const command of messages.warehouse) {
      this.work.publish(warehouseCommands, { ...ref, ...command }, cause);
      if (command.type !== 'fulfillment.label')
        this.exchanges.note(store_id, warehousePeer(command.location), 'asked');
    }
    for (const command of messages.shipments)
      this.work.publish(shipmentCommands, { ...ref, ...command }, cause);
    if (messages.locate)
      this.work.publish(
        backfillCommands,
        { type: 'order.locate', ...ref, reason: 'needed', placed_at: its.order.placed_at },
        cause,
      );
    for (const change of messages.salla) this.changes.push([ref, change, cause]);
  }

  async save(): Promise<void> {
    const handled = [...this.handled.values()];
    const about = {
      id: 'uuid',
      store_id: 'text',
      order_id: 'text',
      location: 'text',
      state: 'text',
    } as const;
    const queues = {
      is_reship: 'boolean',
      offered: 'boolean',
      unlabelled: 'int',
      wants_reallocation: 'boolean',
    } as const;
    await this.index(
      'fulfillments',
      rowSet(
        { ...about, ...queues },
        handled.flatMap(([ref, its]) => {
          const short = toReallocate(its)?.lot.fulfillments[0];
          return its.handling.fulfillments.map((one) => ({
            ...{ id: one.id, ...ref, state: stateOf(one), location: one.location },
            is_reship: one.reship_id !== null,
            offered: awaitedOf(one) !== null,
            unlabelled: unlabelledIn(one, its.order.channel === null).length,
            wants_reallocation: one === short,
          }));
        }),
      ),
      handled.some(([, { handling }]) => handling.fulfillments.length > 0),
    );
    const returns = handled.flatMap(([ref, { handling }]) =>
      handling.returns.map((one) => ({
        id: one.id,
        ...ref,
        location: one.location,
        state: returnStateOf(one),
      })),
    );
    await this.index('returns', rowSet(about, returns), returns.length > 0);
    for (const [{ store_id, order_id: subject }, intent, because] of this.changes)
      await recordWrite(this.work, SALLA_CHANGE, {
        ...{ store_id, subject, intent, because, requested_by: 'orders' },
        bulk: 'stage' in intent,
      });
  }

  private async index(table: string, rows: ReturnType<typeof rowSet>, hasRows: boolean): Promise<void> {
    if (!hasRows) return;
    await this.work.manager.query(
      `INSERT INTO ${table} (${rows.names}) ${rows.select} ON CONFLICT (id)
       DO UPDATE SET (${rows.names}) = (SELECT ${rows.names} FROM (SELECT excluded.*) AS given)
       WHERE ${table} IS DISTINCT FROM excluded`,
      rows.parameters,
    );
  }
}
