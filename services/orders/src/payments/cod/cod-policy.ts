import { Policy } from '../../order/policy.store';

export interface CodPolicy {
  overdue_days: number;
}

export const COD_POLICY = new Policy<CodPolicy>('cod', { overdue_days: 14 });

export const AMOUNT = `(snapshot #>> '{payments,cod,amount,amount}')::numeric`;
export const REMITTED = `(snapshot #>> '{payments,cod,remitted,amount}')::numeric`;

export const HAS_REMITTANCE = `${REMITTED} > 0`;

/** Cash that was collected before the store was connected may have been remitted then too, unless a statement has named it. */
export const IS_OWED = `cod = 'collected' AND (saw_collection OR NOT (snapshot ->> 'historical')::boolean OR ${HAS_REMITTANCE})`;

export const IS_BEFORE_CONNECTION = `cod = 'collected' AND NOT (${IS_OWED})`;

export const OUTSTANDING = `${AMOUNT} - ${REMITTED}`;

export const isOverdue = (days: string): string =>
  `${IS_OWED} AND collected_at < now() - ${days} * interval '1 day'`;
