import type { Activity, Instant, ObservedFields } from '@sanad/contracts';
import { DAY_MS } from '@sanad/time';
import type { SallaFacts } from '../merge/merge-facts';

export const DORMANT_AFTER_MS = 30 * DAY_MS;

export const MEANINGS = ['open', 'shipped', 'closed'] as const;
export type Meaning = (typeof MEANINGS)[number];

/** What a store says its statuses mean: standard slugs, and the ids of its own statuses. */
export type StatusMap = Partial<Record<Meaning, string[]>>;

/** Undefined unless the store has said what this status means. */
export function mappedMeaningOf({ stage, status }: ObservedFields, map: StatusMap): Meaning | undefined {
  const mapped = (name: string | null | undefined): Meaning | undefined =>
    MEANINGS.find((meaning) => name && map[meaning]?.includes(name));
  return mapped(status?.custom_id) ?? mapped(stage);
}

export function meaningOf(fields: ObservedFields, hasShipped: boolean, map: StatusMap): Meaning {
  const { stage, physical } = fields;
  if (stage === 'canceled' || stage === 'deleted') return 'closed';
  const isOver =
    stage === 'restored' || stage === 'delivered' || (stage === 'completed' && physical === false);
  return mappedMeaningOf(fields, map) ?? (isOver ? 'closed' : hasShipped ? 'shipped' : 'open');
}

/** Since Salla last changed it. A list row does not say, so then since it was placed. */
export function idleMs({ observations: [best] }: SallaFacts, placedAt: Instant | null, now: Instant): number {
  return Math.max(0, Date.parse(now) - Date.parse(best?.stamp ?? placedAt ?? best?.observed_at ?? now));
}

export const activityOf = (meaning: Meaning, idle: number): Activity =>
  meaning !== 'closed' && idle >= DORMANT_AFTER_MS ? 'dormant' : meaning;
