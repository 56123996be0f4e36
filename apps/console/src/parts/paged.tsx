import { Button, Group } from '@mantine/core';
import type { Page } from '@sanad/http';
import { type ReactNode, useState } from 'react';
import { type Json, type Query, withQuery } from '../api/client';
import { useRead } from '../api/use-read';
import { t } from '../words/language';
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

interface Listing {
  path: string;
  query?: Query;
  empty: ReactNode;
}

/** Reads a list from the API one page at a time. A change of filters goes back to the first page. */
export function Paged<View>({
  path,
  query = {},
  empty,
  children,
}: Listing & { children: (rows: Json<View>[]) => ReactNode }) {
  const list = withQuery(path, query);
  const [place, setPlace] = useState({ list, cursors: [] as string[] });
  if (place.list !== list) setPlace({ list, cursors: [] });
  const cursors = place.list === list ? place.cursors : [];
  const turnTo = (next: string[]) => () => setPlace({ list, cursors: next });
  const read = useRead<Page<View>>(
    withQuery(path, { ...query, limit: String(PAGE_ROWS), cursor: cursors.at(-1) }),
  );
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

export function PagedRows<View>({ columns, ...listing }: Listing & { columns: Column<Json<View>>[] }) {
  return <Paged<View> {...listing}>{(rows) => <Rows rows={rows} columns={columns} />}</Paged>;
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
