import type { FindingUpdate } from '@sanad/messaging';
import { evidenceOf, movedOf, type RelocationWrite } from './relocation';

const subjectOf = ({ subject, id }: RelocationWrite): string => `order:${subject}:relocation:${id}`;

const detailOf = ({ id, subject, state, detail }: RelocationWrite): string =>
  `Relocation ${id} of order ${subject} is ${state}. ${detail ?? 'The call to Salla is in progress'}`;

export const stuckFinding = (write: RelocationWrite): FindingUpdate => ({
  kind: 'relocation_stuck',
  subject: subjectOf(write),
  severity: 'warning',
  detail: detailOf(write),
});

/** For a relocation that has an outcome. */
export function findingsOf(write: RelocationWrite): FindingUpdate[] {
  const { state, intent, sent_at } = write;
  const needsReview = state === 'exception' || (state === 'accepted_unverified' && !movedOf(write));
  const detail = needsReview ? detailOf(write) : null;
  const { allocation_shows, latest } = evidenceOf(write);
  const sides = [
    {
      source: 'orders',
      value: `asked for a move from ${intent.source} to ${intent.destination}`,
      at: sent_at?.toISOString(),
    },
    { source: 'salla', value: allocation_shows ?? 'unclear', at: latest?.allocation.at },
  ];
  return [
    { ...stuckFinding(write), detail: null },
    { kind: 'relocation_needs_review', subject: subjectOf(write), severity: 'serious', detail, sides },
  ];
}
