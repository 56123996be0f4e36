import { Button, Group } from '@mantine/core';
import type { Api, Reply, Route } from '@sanad/contracts/api';
import { type ReactNode, useState } from 'react';
import { useRead } from '../api/use-read';
import { t } from '../words/language';
import { useFilters } from './filters';
import { Empty, Loaded } from './loaded';
import { type Column, Rows } from './rows';

const PAGE_ROWS = 25;

function Pager({ onPrevious, onNext }: { onPrevious?: () => void; onNext?: () => void }) {
  if (!onPrevious && !onNext) return null;
  return (
    <Group justify="flex-end" gap="xs">
      <Button variant="default" size="xs" disabled={!onPrevious} onClick={onPrevious}>
        {t('Previous', 'السابق')}
      </Button>
      <Button variant="default" size="xs" disabled={!onNext} onClick={onNext}>
        {t('Next', 'التالي')}
      </Button>
    </Group>
  );
}

type ListRoute = {
  [R in Route]: Reply<R> extends { data: unknown[]; next_cursor: string | null } ? R : never;
}[Route & `GET ${string}`];

type RowOf<R extends ListRoute> = Reply<R>['data'][number];

interface Listing<R extends ListRoute> {
  route: R;
  path: Api[R]['path'];
  query?: Api[R]['query'];
  /** The query parameters that come from the page's address. The API checks their values. */
  filters?: readonly (keyof Api[R]['query'] & string)[];
  empty: ReactNode;
}

/** Reads a list from the API one page at a time. A change of filters goes back to the first page. */
export function Paged<R extends ListRoute>({
  route,
  path,
  query: fixed,
  filters = [],
  empty,
  children,
}: Listing<R> & { children: (rows: RowOf<R>[]) => ReactNode }) {
  const query = { ...useFilters(...filters), ...fixed };
  const list = JSON.stringify([route, path, query]);
  const [place, setPlace] = useState({ list, cursors: [] as string[] });
  if (place.list !== list) setPlace({ list, cursors: [] });
  const cursors = place.list === list ? place.cursors : [];
  const turnTo = (next: string[]) => () => setPlace({ list, cursors: next });
  const input = { path, query: { ...query, limit: PAGE_ROWS, cursor: cursors.at(-1) } };
  const read = useRead<ListRoute>(route, input);
  return (
    <>
      <Loaded read={read}>{({ data }) => (data.length > 0 ? children(data) : <Empty>{empty}</Empty>)}</Loaded>
      <Pager
        onPrevious={cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : undefined}
        onNext={read.data?.next_cursor ? turnTo([...cursors, read.data.next_cursor]) : undefined}
      />
    </>
  );
}

export function PagedRows<R extends ListRoute>({
  columns,
  ...listing
}: Listing<R> & { columns: Column<RowOf<R>>[] }) {
  return <Paged {...listing}>{(rows) => <Rows rows={rows} columns={columns} />}</Paged>;
}

/** Pages through rows that are already loaded, such as an order's timeline. */
export function InPages<Row>({ rows, children }: { rows: Row[]; children: (rows: Row[]) => ReactNode }) {
  const [chosen, setFrom] = useState(0);
  // The rows are polled, and may have become fewer.
  const from = chosen < rows.length ? chosen : 0;
  return (
    <>
      {children(rows.slice(from, from + PAGE_ROWS))}
      <Pager
        onPrevious={from > 0 ? () => setFrom(from - PAGE_ROWS) : undefined}
        onNext={from + PAGE_ROWS < rows.length ? () => setFrom(from + PAGE_ROWS) : undefined}
      />
    </>
  );
}

export function RowsInPages<Row>({ rows, columns }: { rows: Row[]; columns: Column<Row>[] }) {
  return <InPages rows={rows}>{(page) => <Rows rows={page} columns={columns} />}</InPages>;
}
