import type { Money } from '@sanad/contracts';
import { Policy } from './policy.store';

export interface CommandPolicy {
  address_change: boolean;
  /** An order's refunds past this sum need a second person. Null if none does. */
  refund_approval_above: Money | null;
}

export const COMMAND_POLICY = new Policy<CommandPolicy>('commands', {
  address_change: false,
  refund_approval_above: null,
});
