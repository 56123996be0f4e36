import { Injectable } from '@nestjs/common';
import { SealedCalls } from '@sanad/carriers';
import type { CarrierCall } from '@sanad/contracts';
import { type Cause, firstCause, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { Custody, type Offer } from '../custody/custody';
import { rawPayload, toObservation } from '../model/observation';
import type { StoreCopy } from '../stores/store-copy.store';
import { insertUnreadCalls, newestUnreadCauses, takeCallsToReadAgain, type Unread } from './carriers.store';
import { readCall } from './read-call';

/** Turns carriers' webhooks into observations. One that cannot be read is kept until the carrier's terms change. */
@Injectable()
export class CarrierCalls {
  constructor(
    private readonly custody: Custody,
    private readonly sealed: SealedCalls,
  ) {}

  /** Call with the store locked. */
  async applyCall(
    work: UnitOfWork,
    store: StoreCopy,
    calls: { call: CarrierCall; cause: Cause }[],
  ): Promise<void> {
    const unread = new Map<string, Unread>();
    const offers = calls.flatMap(({ call, cause }): (Offer & { call: CarrierCall })[] => {
      const { id, carrier, received_at, verification, sealed_body } = call;
      const terms = store.carriers.get(carrier);
      const payload = rawPayload(this.sealed.open(sealed_body, id));
      const { statements, fault } = terms
        ? readCall(payload.bytes, terms)
        : { statements: [], fault: 'The carrier is not registered' };
      if (fault !== null) unread.set(id, { ...call, cause: fault });
      const origin = { source: 'carrier', carrier, received_at, verification, actor: null } as const;
      return statements.map((statement) => ({
        observation: toObservation(origin, statement, payload),
        payload,
        cause,
        call,
      }));
    });
    for (const [at, { outcome, reason }] of (await this.custody.observe(work, store, offers)).entries()) {
      const call = offers[at]?.call;
      if (call && outcome === 'over_limit') unread.set(call.id, { ...call, cause: String(reason) });
    }
    if (unread.size > 0) await this.keep(work, store.id, [...unread.values()]);
  }

  /** Call with the store locked. */
  async readAgain(work: UnitOfWork, store: StoreCopy): Promise<void> {
    const [calls] = await takeCallsToReadAgain(work.manager, store.id);
    if (calls.length === 0) return;
    const again = calls.map((call) => ({
      call: { ...call, received_at: call.received_at.toISOString() },
      cause: firstCause(call.id),
    }));
    await this.applyCall(work, store, again);
    await report(work, store.id, calls);
  }

  private async keep(work: UnitOfWork, storeId: string, unread: Unread[]): Promise<void> {
    // A call that has waited on the bus may be under a key that is being rotated out.
    const resealed = unread.map((call) => ({
      ...call,
      sealed_body: this.sealed.seal(this.sealed.open(call.sealed_body, call.id), call.id),
    }));
    await insertUnreadCalls(work.manager, storeId, resealed);
    await report(work, storeId, unread);
  }
}

async function report(work: UnitOfWork, storeId: string, calls: { carrier: string }[]): Promise<void> {
  const newest = await newestUnreadCauses(work.manager, storeId, calls);
  const updates = newest.map(({ carrier, cause }) => ({
    kind: 'carrier_call_unread' as const,
    subject: `carrier:${carrier}`,
    severity: 'warning' as const,
    detail:
      cause &&
      `A webhook from ${carrier} is kept unread. ${cause}. It is read again when the carrier's terms change`,
  }));
  await reviseFindings(work, storeId, updates, firstCause());
}
