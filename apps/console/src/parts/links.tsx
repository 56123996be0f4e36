import { useQuery } from '@tanstack/react-query';
import { use } from 'react';
import { call, withQuery } from '../api/client';
import { CurrentStore, storePage } from '../session/store';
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
  const store = storeId ?? current?.id ?? '';
  const found = useQuery({
    queryKey: ['order number', store, id],
    queryFn: () =>
      call('GET /v1/stores/{store}/orders', { path: { store }, query: { search: id ?? '', limit: 1 } }),
    enabled: id !== null && reference === undefined,
    staleTime: 'static',
  });
  if (id === null) return NOTHING;
  return (
    <TextLink href={`${storePage(store)}/orders/${id}`}>
      <Ltr>{reference ?? found.data?.data[0]?.reference ?? id}</Ltr>
    </TextLink>
  );
}

/** An item's id may hold any character, so it is not a part of the path. */
export const balancePage = (page: string, item: string, location: string): string =>
  withQuery(`${page}/stock/balance`, { item, location });
