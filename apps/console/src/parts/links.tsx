import { withQuery } from '../api/client';
import { useStore } from '../session/store';
import { Ltr, NOTHING, To } from './text';

/** An order that Sanad placed has a UUID, whose end tells it from its neighbours. */
export function OrderLink({ id, reference }: { id: string | null; reference?: string | null }) {
  const { path } = useStore();
  if (id === null) return NOTHING;
  return (
    <To href={`${path}/orders/${id}`}>
      <Ltr>{reference ?? (id.length > 20 ? `…${id.slice(-8)}` : id)}</Ltr>
    </To>
  );
}

/** An item's id may hold any character, so it is not a part of the path. */
export const balancePage = (storePath: string, item: string, location: string): string =>
  withQuery(`${storePath}/stock/balance`, { item, location });
