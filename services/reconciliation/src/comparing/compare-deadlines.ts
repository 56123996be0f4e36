import { STEPS, type TimedStep, type Unacknowledged } from '@sanad/extracts';
import type { DiscrepancyKind } from '@sanad/messaging';
import { secondsAfter } from '@sanad/time';
import { type Difference, type OrderSnapshot, subjectOf } from './difference';

export const DEADLINE_KINDS = ['order_unacknowledged', 'relocation_unacknowledged', 'workflow_overdue'];

const AT_WAREHOUSE: DiscrepancyKind[] = [
  'warehouse_unanswered',
  'request_outcome_unknown',
  'reservation_orphaned',
  'reservation_copy_behind',
];

/** An open discrepancy of one of these kinds explains why the step is late, so the delay is not reported as well. */
const EXPLAINED_BY: Partial<Record<TimedStep, DiscrepancyKind[]>> = {
  stock: ['reservation_orphaned', 'reservation_copy_behind', 'order_on_hold'],
  payment_operation: ['payment_outcome_unknown'],
  cancel: AT_WAREHOUSE,
  address_change: AT_WAREHOUSE,
  picking: [
    'pickup_undispatched',
    'parcel_uncollected',
    'label_refused',
    'label_overdue',
    'label_unknown',
    'short_pick',
    'warehouse_excess',
  ],
};

function unacknowledged(
  { order, deadlines, now }: OrderSnapshot,
  { system, relocation_id, booked, since }: Unacknowledged,
): Difference {
  const common = { severity: 'serious', dueAt: secondsAfter(since, deadlines.acknowledgement) } as const;
  if (relocation_id)
    return {
      ...common,
      kind: 'relocation_unacknowledged',
      subject: subjectOf(order, 'relocation', relocation_id, 'system', system),
      detail: `Relocation ${relocation_id} has moved its units, and ${system} has not acknowledged it`,
      sides: [
        { source: 'salla', value: 'moved', at: since },
        { source: system, value: 'not booked', at: now },
      ],
    };
  const theirs = booked ? `version ${booked.version}` : 'nothing';
  return {
    ...common,
    kind: 'order_unacknowledged',
    subject: subjectOf(order, 'system', system),
    detail: `The order is at version ${order.version}, and ${system} has acknowledged ${theirs}`,
    sides: [
      { source: 'orders', value: `version ${order.version}`, at: order.updated_at },
      { source: system, value: theirs, at: booked?.at ?? now },
    ],
  };
}

/** Downstream systems and workflows, against their deadlines. `unclosed` has the kinds of the order's other discrepancies. */
export function compareDeadlines(snapshot: OrderSnapshot, unclosed: Set<string>): Difference[] {
  const { order, deadlines } = snapshot;
  const waits = order.waits.filter(({ step }) => !EXPLAINED_BY[step]?.some((kind) => unclosed.has(kind)));
  return [
    ...order.unacknowledged.map((owed) => unacknowledged(snapshot, owed)),
    ...waits.map(({ step, since, id }): Difference => {
      const dueAt = secondsAfter(since, deadlines[step]);
      return {
        kind: 'workflow_overdue',
        subject: subjectOf(order, 'step', step, ...(id ? ['of', id] : [])),
        ref: id,
        dueAt,
        severity: ['stock', 'payment_operation', 'cancel', 'address_change', 'timer'].includes(step)
          ? 'serious'
          : 'warning',
        detail: `It has been waiting for ${STEPS[step].what.en} since ${since}`,
        sides: [
          { source: 'orders', value: 'still waiting', at: since },
          { source: 'deadline', value: `${deadlines[step]} s`, at: dueAt },
        ],
      };
    }),
  ];
}
