import type { Caller } from '@sanad/access';
import { Refusal, refuse } from '@sanad/refusals';
import type { Operation } from '../journal/operation';

/** The approver must be somebody other than the asker, and neither may be able to hold the other's key. */
export function checkSecondPerson(
  { actor, asked_by = '', asker_issuers = [] }: Operation,
  approver: Caller,
): Refusal | undefined {
  // Two keys of one program have different ids and the same name.
  if (approver.id === asked_by || approver.name.toLowerCase() === actor.toLowerCase())
    return refuse('refund_approved_by_asker');
  if (approver.issuers.includes(asked_by)) return refuse('approver_key_from_asker');
  if (asker_issuers.includes(approver.id)) return refuse('asker_key_from_approver');
}
