import type { ObservationSource, OrderObservation } from '@sanad/contracts';
import { progressOf } from '@sanad/salla';

const AUTHORITY: Record<ObservationSource, number> = { unknown: 0, list: 1, webhook: 2, read: 3 };

const compare = <T extends string | number>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/** Our own clock says which of two reads is later. It says nothing about webhooks, which come in any order. */
const readAt = (seen: OrderObservation): string => (seen.source === 'webhook' ? '' : seen.observed_at);

const contentOf = ({ event, fields, lines, lines_are }: OrderObservation): string =>
  JSON.stringify([event, fields, lines, lines_are]);

/** Positive if `a` outranks `b`. A total order that does not depend on which arrived first. */
export function compareObservations(a: OrderObservation, b: OrderObservation): number {
  return (
    compare(a.stamp ?? '', b.stamp ?? '') ||
    // Nothing follows a deletion, and no later read could settle this tie.
    compare(Number(a.fields.stage === 'deleted'), Number(b.fields.stage === 'deleted')) ||
    compare(AUTHORITY[a.source], AUTHORITY[b.source]) ||
    compare(readAt(a), readAt(b)) ||
    compare(progressOf(a.fields.stage), progressOf(b.fields.stage)) ||
    compare(a.sent_at ?? '', b.sent_at ?? '') ||
    compare(contentOf(a), contentOf(b))
  );
}
