import type { FindingUpdate } from '@sanad/messaging';
import { evidenceOf, movedOf, type RelocationWrite } from './relocation';

const subjectOf = ({ subject, id }: RelocationWrite): string => `order:${subject}:relocation:${id}`;

const detailOf = ({ id, subject, state, detail }: RelocationWrite): string =>
  `Relocation ${id} of order ${subject} is ${state}. ${detail ?? 'The call to Salla is in progress'}`;

export const stuckFinding = (command: RelocationWrite): FindingUpdate => ({
  kind: 'relocation_stuck',
  subject: subjectOf(command),
  severity: 'warning',
  detail: detailOf(command),
});

/** For a relocation that has an outcome. */
export function findingsOf(command: RelocationWrite): FindingUpdate[] {
  const { state, intent, sent_at } = command;
  const needsReview = state === 'exception' || (state === 'accepted_unverified' && !movedOf(command));
  const detail = needsReview ? detailOf(command) : null;
  const { allocation_shows, latest } = evidenceOf(command);
  const sides = [
    {
      source: 'orders',
      value: `asked for a move from ${intent.source} to ${intent.destination}`,
      at: sent_at?.toISOString(),
    },
    { source: 'salla', value: allocation_shows ?? 'unclear', at: latest?.allocation.at },
  ];
  return [
    { ...stuckFinding(command), detail: null },
    { kind: 'relocation_needs_review', subject: subjectOf(command), severity: 'serious', detail, sides },
  ];
}
