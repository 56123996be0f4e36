import { Injectable } from '@nestjs/common';
import { inventoryCommands, type StockLine } from '@sanad/contracts';
import type { Versioned } from '@sanad/http';
import type { Cause } from '@sanad/messaging';
import type { OrderBook } from '../core/order-book';
import type { Contact } from '../core/order.entity';
import type { OrderSource, Touched } from '../core/orders';
import { keyOf, type OrderRef } from '../core/orders.store';
import { isSilent, type Peer, peersOf } from '../core/peers';
import { sheetOf, type Terms } from './channel-sheet';
import { chooseLocations } from './choose-locations';
import { INVENTORY, isPaidOutside, type Placement, providerPeer, type StockStep } from './placement';
import { PlacementMetrics } from './placement-metrics';
import { PLACEMENT_POLICY, type PlacementPolicy } from './placement-policy';
import { placementsOf, savePlacements } from './placements.store';
import { Saga } from './saga';
import { takeCancel } from './take-cancel';

/** The sagas of one transaction: load, advance in memory, save once. */
export class Round {
  private readonly advanced = new Map<string, [OrderRef, Placement]>();

  constructor(
    readonly book: OrderBook,
    private readonly held: Map<string, Placement>,
    private readonly policies: Map<string, Versioned<PlacementPolicy>>,
    private readonly peers: Peer[],
    private readonly metrics: PlacementMetrics,
  ) {}

  policyOf(storeId: string): Versioned<PlacementPolicy> {
    return this.policies.get(storeId) as Versioned<PlacementPolicy>;
  }

  /** `change` applies the news, if there is any beyond the order's account. `turnAt` is the peer whose queue lets it through. */
  advance(touched: Touched, change?: (placement: Placement) => void, turnAt?: string): Placement | undefined {
    const [placement, order] = [this.held.get(keyOf(touched)), this.book.current(touched)];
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
    { testimony, ...ref }: Touched,
    placement: Placement,
    { terms, contact }: { terms: Terms; contact: Contact },
    { change, turnAt }: { change?: (placement: Placement) => void; turnAt?: string } = {},
  ): void {
    const { book } = this;
    const { exchanges } = book;
    const { store_id } = ref;
    const { now } = book.work;
    const before = { phase: placement.phase, stock: placement.stock };
    const account = book.account(ref);
    if (testimony.source === 'provider') exchanges.note(store_id, providerPeer(testimony.actor), 'heard');
    change?.(placement);
    const { provider } = placement.payment;
    if (provider !== null)
      placement.provider_never_answered = !this.hasAnswered(store_id, providerPeer(provider));

    const asked = account.operations.length;
    const saga = new Saga(
      placement,
      account,
      terms,
      (peer, isQueued) => peer === turnAt || (!isQueued && !this.isSilent(store_id, peer)),
    );
    saga.advance();
    for (const operation of account.operations.slice(asked))
      exchanges.note(store_id, providerPeer(operation.provider ?? ''), 'asked');
    if (saga.stockStep)
      this.tellInventory(ref, placement, saga.stockStep, { terms, contact }, testimony.cause);

    book.revise(ref, sheetOf(placement, terms, contact, account), testimony);
    this.advanced.set(keyOf(ref), [ref, placement]);
    const after = { ...placement };
    book.work.afterCommit(() => this.metrics.moved(store_id, before, after, now));

    const its = book.caseOf(ref);
    const kept = its && takeCancel(its, placement);
    if (kept) this.run({ testimony, ...ref }, placement, { terms: kept, contact: its.contact });
  }

  /** The caller saves the book. */
  async save(): Promise<void> {
    if (this.advanced.size > 0) await savePlacements(this.book.work.manager, [...this.advanced.values()]);
  }

  private findPeer(storeId: string, name: string): Peer | undefined {
    return this.peers.find(({ store_id, peer }) => store_id === storeId && peer === name);
  }

  private hasAnswered(storeId: string, name: string): boolean {
    return (
      this.book.exchanges.has(storeId, name, 'heard') || (this.findPeer(storeId, name)?.has_answered ?? false)
    );
  }

  private isSilent(storeId: string, name: string): boolean {
    const peer = this.findPeer(storeId, name);
    return (
      !this.book.exchanges.has(storeId, name, 'heard') &&
      isSilent(peer, this.policyOf(storeId), this.book.work.now)
    );
  }

  /** The locations are chosen when the command leaves, which may be long after the order came. */
  private tellInventory(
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
      ? chooseLocations(this.book.storeOf(ref)?.locations, this.policyOf(ref.store_id), wanted)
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
    this.book.work.publish(inventoryCommands, command, cause);
    this.book.exchanges.note(ref.store_id, INVENTORY, 'asked');
  }
}

/** The source of the orders that come from other channels. */
@Injectable()
export class Placements implements OrderSource {
  readonly metrics = new PlacementMetrics();

  /** `refs` name the stores too, so they include any order that is yet to be made. */
  async open(book: OrderBook, refs: OrderRef[]): Promise<Round> {
    const { manager } = book.work;
    const storeIds = [...new Set(refs.map(({ store_id }) => store_id))];
    const policies = new Map<string, Versioned<PlacementPolicy>>();
    for (const id of storeIds) policies.set(id, await PLACEMENT_POLICY.read(manager, id));
    const held = await placementsOf(
      manager,
      refs.filter((ref) => book.current(ref)),
    );
    return new Round(book, held, policies, await peersOf(manager, storeIds), this.metrics);
  }

  async restate(book: OrderBook, touched: Touched[]): Promise<void> {
    const own = touched.filter((ref) => book.current(ref)?.snapshot.channel);
    if (own.length === 0) return;
    const round = await this.open(book, own);
    for (const one of own) round.advance(one);
    await round.save();
  }

  /** For news that is placement's own. Saves the book. */
  async advance<T>(book: OrderBook, refs: OrderRef[], advance: (round: Round) => T): Promise<T> {
    const round = await this.open(book, refs);
    const result = advance(round);
    await round.save();
    await book.save();
    return result;
  }
}
