import { Injectable } from '@nestjs/common';
import { SealedCalls } from '@sanad/carriers';
import type { CarrierCall } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { type Cause, firstCause, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { Custody, type Offer } from '../custody/custody';
import { rawPayload, toObservation } from '../custody/observation';
import type { StoreCopy } from '../stores/store-copy';
import { readCall } from './read-call';

const READ_AGAIN_AT_ONCE = 50;

type Unread = CarrierCall & { cause: string };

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
    const [calls] = await work.manager.query<
      [(Omit<CarrierCall, 'received_at'> & { received_at: Date })[], number]
    >(
      `DELETE FROM unread_calls WHERE ctid = ANY (ARRAY(
         SELECT ctid FROM unread_calls WHERE store_id = $1 AND cause IS NULL LIMIT ${READ_AGAIN_AT_ONCE}
       )) RETURNING id, carrier, received_at, verification, sealed_body`,
      [store.id],
    );
    if (calls.length === 0) return;
    const again = calls.map((call) => ({
      call: { ...call, received_at: call.received_at.toISOString() },
      cause: firstCause(call.id),
    }));
    await this.applyCall(work, store, again);
    await report(work, store.id, calls);
  }

  private async keep(work: UnitOfWork, storeId: string, unread: Unread[]): Promise<void> {
    const rows = rowSet<Unread>(
      {
        carrier: 'text',
        id: 'uuid',
        received_at: 'timestamptz',
        verification: 'text',
        sealed_body: 'text',
        cause: 'text',
      },
      // One that has waited on the bus may be under a key that is being rotated out.
      unread.map((call) => ({
        ...call,
        sealed_body: this.sealed.seal(this.sealed.open(call.sealed_body, call.id), call.id),
      })),
      2,
    );
    await work.manager.query(
      `INSERT INTO unread_calls (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given ON CONFLICT DO NOTHING`,
      [storeId, ...rows.parameters],
    );
    await report(work, storeId, unread);
  }
}

async function report(work: UnitOfWork, storeId: string, calls: { carrier: string }[]): Promise<void> {
  const newest = await work.manager.query<{ carrier: string; cause: string | null }[]>(
    `SELECT wanted AS carrier, (
       SELECT cause FROM unread_calls WHERE store_id = $1 AND carrier = wanted AND cause IS NOT NULL ORDER BY id DESC LIMIT 1
     ) FROM unnest($2::text[]) AS wanted`,
    [storeId, [...new Set(calls.map(({ carrier }) => carrier))]],
  );
  const verdicts = newest.map(({ carrier, cause }) => ({
    kind: 'carrier_call_unread',
    subject: `carrier:${carrier}`,
    severity: 'warning' as const,
    detail:
      cause &&
      `A webhook from ${carrier} is kept unread. ${cause}. It is read again when the carrier's terms change`,
  }));
  await reviseFindings(work, storeId, verdicts, firstCause());
}
