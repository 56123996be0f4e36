import { Injectable } from '@nestjs/common';
import { inventoryCommands, salesChannelOf, type StockLine } from '@sanad/contracts';
import type { Versioned } from '@sanad/http';
import type { Cause } from '@sanad/messaging';
import { forEachInSlices } from '@sanad/workers';
import type { OrderBatch } from '../../lifecycle/order-batch';
import { type ChangedOrder, OrderRecomputer, type OrderSource } from '../../lifecycle/order-recomputer';
import type { Contact } from '../../order/order.entity';
import { keyOf, type OrderRef } from '../../order/orders.store';
import { isSilent, type Peer, peersOf } from '../../order/peers.store';
import { chooseLocations } from '../../routing/choose-locations';
import { PLACEMENT_POLICY, type PlacementPolicy } from '../../routing/placement-policy';
import { takeCancel } from './apply-cancel';
import { channelOrderOf, type Terms } from './channel-order-from-placement';
import { INVENTORY, isPaidOutside, type Placement, providerPeer, type StockStep } from './placement';
import { PlacementMetrics } from './placement-metrics';
import { placementsOf, savePlacements } from './placements.store';
import { Saga } from './saga';

/** The sagas of one transaction: load, advance in memory, save once. */
export class PlacementBatch {
  private readonly advanced = new Map<string, [OrderRef, Placement]>();

  constructor(
    readonly batch: OrderBatch,
    private readonly stored: Map<string, Placement>,
    private readonly policies: Map<string, Versioned<PlacementPolicy>>,
    private readonly peers: Peer[],
    private readonly metrics: PlacementMetrics,
  ) {}

  policyOf(storeId: string): Versioned<PlacementPolicy> {
    return this.policies.get(storeId) as Versioned<PlacementPolicy>;
  }

  /** `change` applies a message before the saga runs. `dequeuedFrom` is the peer whose queue is letting the order through. */
  advance(
    touched: ChangedOrder,
    change?: (placement: Placement) => void,
    turnAt?: string,
  ): Placement | undefined {
    const [placement, order] = [this.stored.get(keyOf(touched)), this.batch.current(touched)];
    if (placement && order)
      this.run(
        touched,
        placement,
        { terms: order.snapshot as Terms, contact: order.contact },
        { change, turnAt },
      );
    return placement;
  }

  run(
    { audit, ...ref }: ChangedOrder,
    placement: Placement,
    { terms, contact }: { terms: Terms; contact: Contact },
    { change, turnAt }: { change?: (placement: Placement) => void; turnAt?: string } = {},
  ): void {
    const { batch } = this;
    const { peerActivity } = batch;
    const { store_id } = ref;
    const { now } = batch.work;
    const before = { phase: placement.phase, stock: placement.stock };
    const journal = batch.journal(ref);
    if (audit.source === 'provider') peerActivity.note(store_id, providerPeer(audit.actor), 'answered');
    change?.(placement);
    const { provider } = placement.payment;
    if (provider !== null)
      placement.provider_never_answered = !this.hasAnswered(store_id, providerPeer(provider));

    const asked = journal.operations.length;
    const saga = new Saga(
      placement,
      journal,
      terms,
      (peer, isQueued) => peer === turnAt || (!isQueued && !this.isSilent(store_id, peer)),
    );
    saga.advance();
    for (const operation of journal.operations.slice(asked))
      peerActivity.note(store_id, providerPeer(operation.provider ?? ''), 'asked');
    if (saga.stockStep)
      this.publishReservationCommand(ref, placement, saga.stockStep, { terms, contact }, audit.cause);

    batch.revise(ref, channelOrderOf(placement, terms, contact, journal), audit);
    this.advanced.set(keyOf(ref), [ref, placement]);
    const after = { ...placement };
    batch.work.afterCommit(() => this.metrics.moved(store_id, before, after, now));

    const context = batch.contextOf(ref);
    const kept = context && takeCancel(context, placement);
    if (kept) this.run({ audit, ...ref }, placement, { terms: kept, contact: context.contact });
  }

  /** The caller saves the `OrderBatch`. */
  async save(): Promise<void> {
    if (this.advanced.size > 0) await savePlacements(this.batch.work.manager, [...this.advanced.values()]);
  }

  private findPeer(storeId: string, name: string): Peer | undefined {
    return this.peers.find(({ store_id, peer }) => store_id === storeId && peer === name);
  }

  private hasAnswered(storeId: string, name: string): boolean {
    return (
      this.batch.peerActivity.has(storeId, name, 'answered') ||
      (this.findPeer(storeId, name)?.has_answered ?? false)
    );
  }

  private isSilent(storeId: string, name: string): boolean {
    const peer = this.findPeer(storeId, name);
    return (
      !this.batch.peerActivity.has(storeId, name, 'answered') &&
      isSilent(peer, this.policyOf(storeId), this.batch.work.now)
    );
  }

  /** The locations are chosen when the command leaves, which may be long after the order came. */
  private publishReservationCommand(
    ref: OrderRef,
    placement: Placement,
    { kind, reservation_id: id }: StockStep,
    { terms, contact }: { terms: Terms; contact: Contact },
    cause: Cause,
  ): void {
    const { rules, payment, stop } = placement;
    const wanted = { method: payment.method, city: contact.shipping_address?.city ?? null };
    const isBasket = kind === 'reserve' || kind === 'claim';
    const [location = 'none', ...others] = isBasket
      ? chooseLocations(this.batch.storeOf(ref)?.locations, this.policyOf(ref.store_id), wanted)
      : [];
    const lines = terms.lines.map(({ item, quantity }): StockLine => ({
      item: item ?? '',
      location,
      quantity: quantity ?? 0,
    }));
    const reservation = {
      id,
      revision: null,
      lines: isBasket ? lines : null,
      alternatives: kind === 'reserve' ? others : null,
      ttl_seconds: isPaidOutside(placement) ? rules.transfer_seconds : rules.hold_seconds,
      reason: kind === 'release' ? `The order was cancelled: ${stop?.reason ?? ''}` : null,
    };
    const command = { type: `reservation.${kind}`, ...ref, reservation, order: null, relocation: null };
    this.batch.work.publish(inventoryCommands, command, cause);
    this.batch.peerActivity.note(ref.store_id, INVENTORY, 'asked');
  }
}

/** The source of the orders that come from other channels. */
@Injectable()
export class Placements implements OrderSource {
  readonly metrics = new PlacementMetrics();

  constructor(recomputer: OrderRecomputer) {
    recomputer.addSource(this);
  }

  /** `refs` name the stores too, so they include any order that is yet to be made. */
  private async open(batch: OrderBatch, refs: OrderRef[]): Promise<PlacementBatch> {
    const { manager } = batch.work;
    const storeIds = [...new Set(refs.map(({ store_id }) => store_id))];
    const policies = new Map<string, Versioned<PlacementPolicy>>();
    for (const id of storeIds) policies.set(id, await PLACEMENT_POLICY.read(manager, id));
    const stored = await placementsOf(
      manager,
      refs.filter((ref) => batch.current(ref)),
    );
    return new PlacementBatch(batch, stored, policies, await peersOf(manager, storeIds), this.metrics);
  }

  async recompute(batch: OrderBatch, touched: ChangedOrder[]): Promise<void> {
    const direct = touched.filter((ref) => {
      const order = batch.current(ref)?.snapshot;
      return order && !salesChannelOf(order).ownsOrder;
    });
    if (direct.length === 0) return;
    const placements = await this.open(batch, direct);
    await forEachInSlices(direct, (ref) => placements.advance(ref));
    await placements.save();
  }

  /** Runs `advance` on these orders' sagas, then saves the sagas and the orders. */
  async advance<T>(
    batch: OrderBatch,
    refs: OrderRef[],
    advance: (placements: PlacementBatch) => T | Promise<T>,
  ): Promise<T> {
    const placements = await this.open(batch, refs);
    const result = await advance(placements);
    await placements.save();
    await batch.save();
    return result;
  }
}
