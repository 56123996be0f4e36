import type { Money, PaymentCommand, PaymentOperation, PaymentReport } from '@sanad/contracts';
import { randomUUID } from 'node:crypto';

const WEEK_MS = 7 * 86_400_000;

/** An authorization or a capture, and how much of it has not been captured, voided or refunded. */
export interface Payment {
  orderId: string;
  kind: 'authorize' | 'capture';
  left: bigint;
  expiresAt: number;
}

/** Sanad writes every amount with all of its currency's decimals. */
const minorOf = ({ amount }: Money): bigint => BigInt(amount.replace('.', ''));

/**
 * A payment provider that moves no real money: it declines the token `declined`, and approves any other. It keeps the two
 * promises of the contract in memory, where a real one would keep them in its database, with the payment itself.
 */
export class ReferenceProvider {
  readonly payments = new Map<string, Payment>();
  private readonly reports = new Map<string, PaymentReport>();

  constructor(
    readonly id: string,
    private readonly authorizationMs = WEEK_MS,
  ) {}

  /** Null for a command that is not for this provider, or of a type that it does not know. */
  answer({ type, provider, order_id, operation }: PaymentCommand, now = Date.now()): PaymentReport | null {
    const isQuery = type === 'payment.query';
    if (provider !== this.id || !operation || (!isQuery && type !== `payment.${operation.kind}`)) return null;
    const { id, kind, amount, concerns } = operation;
    const about = {
      provider,
      operation_id: id,
      kind,
      amount,
      concerns,
      reference: null,
      expires_at: null,
      detail: null,
    };
    // First promise: an id is carried out once, and always gets the same answer.
    // Second promise: one that a query has not found is never carried out, even if its command turns up later.
    const report = this.reports.get(id) ?? {
      ...about,
      ...(isQuery
        ? { outcome: 'failed', detail: 'It never arrived' }
        : this.carryOut(order_id, operation, now)),
    };
    this.reports.set(id, report);
    return report;
  }

  private carryOut(
    orderId: string,
    { kind, amount, token, concerns }: PaymentOperation,
    now: number,
  ): Pick<PaymentReport, 'outcome'> & Partial<PaymentReport> {
    const declined = (detail: string) => ({ outcome: 'declined', detail });
    const reference = randomUUID();
    const minor = minorOf(amount);
    if (kind === 'authorize') {
      if (token === 'declined') return declined('The card was declined');
      const expiresAt = now + this.authorizationMs;
      this.payments.set(reference, { orderId, kind, left: minor, expiresAt });
      return { outcome: 'succeeded', reference, expires_at: new Date(expiresAt).toISOString() };
    }
    const payment = this.payments.get(concerns ?? '');
    if (payment?.kind !== (kind === 'refund' ? 'capture' : 'authorize'))
      return declined('There is no such payment');
    if (payment.left < minor) return declined('Too little of the payment is left');
    if (kind === 'capture' && payment.expiresAt <= now) return declined('The authorization has lapsed');
    payment.left = kind === 'refund' ? payment.left - minor : 0n;
    if (kind === 'capture') this.payments.set(reference, { orderId, kind, left: minor, expiresAt: Infinity });
    return { outcome: 'succeeded', reference };
  }
}
