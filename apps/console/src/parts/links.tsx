import type { OrderView } from '@sanad/orders';
import { useQuery } from '@tanstack/react-query';
import { use } from 'react';
import { call, withQuery } from '../api/client';
import { CurrentStore, pathOf } from '../session/store';
import { Ltr, NOTHING, TextLink } from './text';

interface OrderLinkProps {
  id: string | null;
  reference?: string | null;
  /** By default, the page's. */
  storeId?: string | null;
}

/** People know an order by its number, and most of the API by its id. The number never changes, so it is read once. */
export function OrderLink({ id, reference, storeId }: OrderLinkProps) {
  const current = use(CurrentStore);
  const orders = `${pathOf(storeId ?? current?.id ?? '')}/orders`;
  const found = useQuery({
    queryKey: [orders, id],
    queryFn: () => call<{ data: OrderView[] }>('GET', withQuery(orders, { search: id, limit: '1' })),
    enabled: id !== null && reference === undefined,
    staleTime: 'static',
  });
  if (id === null) return NOTHING;
  return (
    <TextLink href={`${orders}/${id}`}>
      <Ltr>{reference ?? found.data?.data[0]?.reference ?? id}</Ltr>
    </TextLink>
  );
}

/** An item's id may hold any character, so it is not a part of the path. */
export const balancePage = (storePath: string, item: string, location: string): string =>
  withQuery(`${storePath}/stock/balance`, { item, location });
