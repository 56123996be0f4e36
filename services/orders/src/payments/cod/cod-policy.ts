import { Policy } from '../../order/policy.store';

export interface CodPolicy {
  overdue_days: number;
}

export const COD_POLICY = new Policy<CodPolicy>('cod', { overdue_days: 14 });
