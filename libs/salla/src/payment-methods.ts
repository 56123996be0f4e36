import type { ObservedFields } from '@sanad/contracts';

type MethodFields = Pick<ObservedFields, 'payment_method' | 'stage' | 'accepts_only_cash' | 'cod_fee'>;

/** Salla can leave a cash order's method at `waiting`. Its cash fee or its accepted methods then show what it is. */
export function paymentMethodOf({ payment_method, stage, accepts_only_cash, cod_fee }: MethodFields) {
  const looksLikeCash = accepts_only_cash === true || Boolean(cod_fee?.minor);
  return payment_method === 'waiting' && stage !== 'payment_pending' && looksLikeCash
    ? 'cod'
    : payment_method;
}

/** Cash and transfers have no transaction, and Tabby takes refunds only in its own dashboard. */
export const canSallaRefund = (method: string | null | undefined): boolean =>
  method !== 'cod' && method !== 'bank' && !method?.startsWith('tabby');
