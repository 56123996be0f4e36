import type { Verdict } from '@sanad/messaging';
import { type Command, movedOf } from './relocation';

const subjectOf = ({ subject, id }: Command): string => `order:${subject}:relocation:${id}`;

const detailOf = ({ id, subject, state, detail }: Command): string =>
  `Relocation ${id} of order ${subject} is ${state}. ${detail ?? 'Its call is under way'}`;

export const stuckFinding = (command: Command): Verdict => ({
  kind: 'relocation_stuck',
  subject: subjectOf(command),
  severity: 'warning',
  detail: detailOf(command),
});

/** For a command that has reached a verdict. */
export function findingsOf(command: Command): Verdict[] {
  const { state } = command;
  const needsReview = state === 'exception' || (state === 'accepted_unverified' && !movedOf(command));
  const detail = needsReview ? detailOf(command) : null;
  return [
    { ...stuckFinding(command), detail: null },
    { kind: 'relocation_needs_review', subject: subjectOf(command), severity: 'serious', detail },
  ];
}
