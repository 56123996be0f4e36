import type { Journal } from '../../payments/journal/journal';
import { showOperation } from '../../payments/journal/operation';
import { actionsFor, type Placement } from './placement';

export function showPlacement(placement: Placement, { operations }: Journal) {
  const { order_id, workflow, policy_version, rules, phase, stop, stock, waiting, due_at } = placement;
  const steps = [...placement.steps, ...operations.map((operation) => showOperation(order_id, operation))];
  return {
    order_id,
    workflow,
    policy_version,
    rules,
    phase,
    stop,
    reservation_id: stock?.reservation_id ?? null,
    steps: steps.sort((a, b) => Date.parse(a.asked_at) - Date.parse(b.asked_at)),
    waiting,
    due_at,
    next_actions: actionsFor(placement),
  };
}

export type PlacementView = ReturnType<typeof showPlacement>;
