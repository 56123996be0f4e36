import type { Caller } from '@sanad/access';
import { forbidden, Problem } from '@sanad/http';
import type { Operation } from '../journal/operation';

/** Throws unless the approver is somebody other than the asker, and neither could be holding the other's key. */
export function demandSecondPerson(
  { actor, asked_by = '', asker_issuers = [] }: Operation,
  approver: Caller,
): void {
  // Two keys of one program have different ids and the same name.
  if (approver.id === asked_by || approver.name.toLowerCase() === actor.toLowerCase())
    throw forbidden('A refund is approved by another person than asked');
  const why = approver.issuers.includes(asked_by)
    ? 'Your key came from whoever asked for this refund'
    : asker_issuers.includes(approver.id) && 'This refund was asked for with a key that came from you';
  if (why)
    throw new Problem(
      403,
      'borrowed_key',
      `${why}, so one person could be using both. Have somebody else approve it. Staff who are invited, and then verified, have keys of their own`,
    );
}
