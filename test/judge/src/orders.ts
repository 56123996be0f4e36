import { type SimulatedOrder, totalsOf } from '@sanad/salla-simulator';
import { broken, type Complaints, notYet } from './complaint';
import type { Diary } from './diary';
import { halalasOf, type Order } from './shapes';
import type { CollectedEvidence } from './testimony';

const summary = (
  status: string | undefined,
  total: number,
  lines: SimulatedOrder['lines'] | Order['lines'],
) => [status, total, ...lines.map(({ id, quantity }) => `${id}×${quantity}`).sort()].join(' ');

export function* ordersEqualSallas({ truth, facts }: Diary, { orders }: CollectedEvidence): Complaints {
  for (const [id, theirs] of truth.orders) {
    const ours = orders.get(id);
    if (theirs.deleted) {
      if (ours && ours.status !== 'cancelled' && !ours.flags.includes('missing_in_salla'))
        yield notYet(`Salla has deleted it, and it is ${ours.status}`, id);
    } else if (!ours) {
      yield notYet('Salla has it, and Sanad does not', id);
    } else {
      const inSalla = summary(theirs.status, totalsOf(theirs).total, theirs.lines);
      const stored = summary(ours.salla_status?.slug, halalasOf(ours.total), ours.lines);
      if (stored !== inSalla) yield notYet(`It is "${stored}", and in Salla "${inSalla}"`, id);
    }
    const name = ours?.customer?.name;
    if (name && !name.startsWith(facts.customerName)) yield broken(`Its customer is ${name}`, id);
  }
}

/** Nothing can order two states of one second, nor an incomplete order's, which may rest on a list row with no stamp. */
export function* ordersNeverGoBack({ history, truth }: Diary, { feed }: CollectedEvidence): Complaints {
  const reached = new Map<string, number>();
  for (const { order, aggregate_version } of feed) {
    const slug = order?.salla_status?.slug;
    if (!order?.complete || !slug || truth.orders.get(order.id)?.deleted) continue;
    const states = history.get(order.id) ?? [];
    const shown = {
      status: states.filter(({ status }) => status === slug),
      total: states.filter(({ total }) => total === halalasOf(order.total)),
    };
    for (const [field, matching] of Object.entries(shown)) {
      const since = reached.get(order.id + field) ?? 0;
      const state = matching.find(({ stamp }) => stamp >= since);
      if (state) reached.set(order.id + field, state.stamp);
      else yield broken(`Version ${String(aggregate_version)} takes its ${field} back`, order.id);
    }
  }
}
