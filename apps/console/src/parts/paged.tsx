import { Button, Group } from '@mantine/core';
import type { Page } from '@sanad/http';
import { type ReactNode, useState } from 'react';
import { type Json, type Query, withQuery } from '../api/client';
import { useRead } from '../api/use-read';
import { t } from '../words/language';
import { Empty, Loaded } from './loaded';
import { type Column, Rows } from './rows';

export const PAGE_ROWS = 25;

function Turner({ back, on }: { back?: () => void; on?: () => void }) {
  if (!back && !on) return null;
  return (
    <Group justify="flex-end" gap="xs">
      <Button variant="default" size="xs" disabled={!back} onClick={back}>
        {t('Previous', 'السابق')}
      </Button>
      <Button variant="default" size="xs" disabled={!on} onClick={on}>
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

/** One page of a list at a time. Other filters start again from the first. */
export function Paged<View>({
  path,
  query = {},
  empty,
  children,
}: Listing & { children: (rows: Json<View>[]) => ReactNode }) {
  const list = withQuery(path, query);
  const [place, setPlace] = useState({ list, cursors: [] as string[] });
  const cursors = place.list === list ? place.cursors : [];
  const turnTo = (next: string[]) => () => setPlace({ list, cursors: next });
  const read = useRead<Page<View>>(
    withQuery(path, { ...query, limit: String(PAGE_ROWS), cursor: cursors.at(-1) }),
  );
  return (
    <>
      <Loaded read={read}>{({ data }) => (data.length > 0 ? children(data) : <Empty>{empty}</Empty>)}</Loaded>
      <Turner
        back={cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : undefined}
        on={read.data?.next_cursor ? turnTo([...cursors, read.data.next_cursor]) : undefined}
      />
    </>
  );
}

export function PagedRows<View>({ columns, ...listing }: Listing & { columns: Column<Json<View>>[] }) {
  return <Paged<View> {...listing}>{(rows) => <Rows rows={rows} columns={columns} />}</Paged>;
}

/** For what comes whole, as a part of one thing: an order's timeline, a count's differences. */
export function InPages<Row>({ rows, children }: { rows: Row[]; children: (rows: Row[]) => ReactNode }) {
  const [from, setFrom] = useState(0);
  return (
    <>
      {children(rows.slice(from, from + PAGE_ROWS))}
      <Turner
        back={from > 0 ? () => setFrom(from - PAGE_ROWS) : undefined}
        on={from + PAGE_ROWS < rows.length ? () => setFrom(from + PAGE_ROWS) : undefined}
      />
    </>
  );
}
