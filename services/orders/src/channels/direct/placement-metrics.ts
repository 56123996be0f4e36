import type { Instant } from '@sanad/contracts';
import { LONG_SECONDS, meter } from '@sanad/telemetry';
import type { Placement } from './placement';

export class PlacementMetrics {
  private readonly decided = meter().createHistogram('sanad_placement_seconds', {
    description: 'From placing or resuming an order to its confirmation, hold or cancellation',
    ...LONG_SECONDS,
  });
  private readonly stored = meter().createHistogram('sanad_stock_hold_seconds', {
    description:
      'How long stock was held for an order, by how the hold ended: allocated, released or expired',
    ...LONG_SECONDS,
  });
  readonly refused = meter().createCounter('sanad_placements_refused', {
    description: 'Orders that were turned away because too many were waiting',
  });

  moved(store: string, before: Pick<Placement, 'phase' | 'stock'>, placement: Placement, now: Instant): void {
    const { phase, stop, stock, steps, since, rules } = placement;
    const secondsSince = (instant: Instant): number => (Date.parse(now) - Date.parse(instant)) / 1000;
    const about = { store, sequence: rules.sequence };
    if (before.phase === 'placing' && phase !== 'placing')
      this.decided.record(secondsSince(since), { ...about, outcome: stop?.reason ?? phase });
    if (before.stock?.state !== 'held' || stock?.state === 'held') return;
    const holdSteps = steps.filter(({ reservation_id }) => reservation_id === before.stock?.reservation_id);
    const gone = holdSteps.at(-1)?.kind === 'release' ? 'released' : 'expired';
    this.stored.record(secondsSince(holdSteps[0]?.ended_at ?? now), {
      ...about,
      outcome: stock?.state === 'gone' ? gone : 'allocated',
    });
  }
}
