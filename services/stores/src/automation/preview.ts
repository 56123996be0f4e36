import type { Store } from '@sanad/contracts';
import type { Services } from '@sanad/http';
import type { Switch } from './switches';

export interface Preview {
  /** As it would be. */
  store: Store;
  effects: string[];
}

const PAUSE = {
  on: 'No write would be sent to Salla. Changes would wait, and one that Salla has queued already would still be applied',
  off: 'The writes that wait would be sent to Salla',
};

const STATUS = {
  on: 'From now on, an order that a warehouse accepts or ships, or that is then delivered, would get that status in Salla',
  off: 'Statuses would no longer be written to Salla',
};

const OWNER = {
  salla: "Sanad would follow Salla's quantities, and refuse reservations and movements of Salla's items",
  ledger:
    "The ledger would decide the stock. A change in Salla's dashboard would be reported, and not followed",
  unknown: '',
};

/** What a change to a store would set in motion. The service that would act says what it would do. */
export async function previewOf(before: Store, after: Store, services: Services): Promise<Preview> {
  const effects: string[] = [];
  if (after.stock_owner !== before.stock_owner) effects.push(OWNER[after.stock_owner]);
  if (after.writes_paused !== before.writes_paused) effects.push(after.writes_paused ? PAUSE.on : PAUSE.off);
  const isFlipped = (name: Switch): boolean => after.automation?.[name] !== before.automation?.[name];
  if (isFlipped('fulfillment') && after.automation?.fulfillment)
    effects.push(
      ...(await services.ask<string[]>('orders', `/internal/stores/${after.id}/fulfillment-preview`)),
    );
  else if (isFlipped('fulfillment'))
    effects.push('No more orders would go to a warehouse. Those that are there would be finished');
  if (isFlipped('status')) effects.push(after.automation?.status ? STATUS.on : STATUS.off);
  if (isFlipped('pickup') && after.automation?.pickup)
    effects.push(
      ...(await services.ask<string[]>('shipments', `/internal/stores/${after.id}/pickup-preview`)),
    );
  else if (isFlipped('pickup')) effects.push('Pickup and delivery times would no longer be sent to Salla');

  const pushes = ({ automation, stock_owner }: Store): boolean =>
    automation?.stock === true && stock_owner === 'ledger';
  if (pushes(after) && !pushes(before))
    effects.push(...(await services.ask<string[]>('inventory', `/internal/stores/${after.id}/push-preview`)));
  else if (pushes(before) && !pushes(after)) effects.push('Stock changes would no longer be pushed to Salla');
  else if (after.automation?.stock && !before.automation?.stock)
    effects.push('The stock switch would push nothing while stock_owner is salla');
  return { store: after, effects };
}
