import { Problem } from '@sanad/http';
import type { OrderContext } from './order-context';

export function checkLocation({ store }: OrderContext, location: string | undefined): void {
  if (location && !store.locations?.some(({ id, active }) => id === location && active))
    throw Problem.invalidField('location', "is not one of the store's active locations");
}
