import { badCursor, fromCursor, type Page, type PageQuery, toPage } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import {
  type EntryFilter,
  type ListedEntry,
  listEntries,
  type ListPlace,
  placeOfEntry,
} from './entries.store';

const PLACE = /^\d{4}-\d\d-\d\d [1-8]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z \d{1,18}$/;

function placeIn(cursor: string | undefined): ListPlace | null {
  const place = fromCursor(cursor, PLACE)?.split(' ') as ListPlace | undefined;
  if (place && new Date(place[1]).toJSON() !== place[1]) throw badCursor();
  return place ?? null;
}

export async function pageOfEntries(
  manager: EntityManager,
  storeId: string,
  filter: EntryFilter,
  { cursor, limit, asRefunds }: PageQuery & { asRefunds?: boolean },
): Promise<Page<ListedEntry>> {
  const rows = await listEntries(manager, storeId, filter, {
    after: placeIn(cursor),
    limit: limit + 1,
    asRefunds,
  });
  return toPage(rows, limit, (row) => placeOfEntry(row).join(' '));
}
