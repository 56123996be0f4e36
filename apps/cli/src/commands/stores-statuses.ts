import type { Page } from '@sanad/http';
import type { Meaning, StatusMap } from '@sanad/orders';
import type { StoreStatus } from '@sanad/salla';
import { ApiClient, type ApiOptions } from '../api-client';
import { printTable } from '../print-table';

const MEANINGS: Meaning[] = ['open', 'shipped', 'closed'];

type StatusOptions = ApiOptions & StatusMap & { usual?: string[] };

const split = (lists: string[] = []): string[] =>
  lists.flatMap((list) => list.toLowerCase().split(/[,،]/)).filter(Boolean);

/** Changes the meanings that are named, keeps the rest, and lists them all. */
export async function showStatuses(id: string | undefined, options: StatusOptions): Promise<void> {
  const api = await ApiClient.find(options);
  const path = `/v1/stores/${(await api.store(id)).id}`;
  const { data: statuses } = await api.call<Page<StoreStatus>>('GET', `${path}/statuses`);
  const nameOf = (status: StoreStatus): string => (status.custom ? status.id : (status.slug ?? status.id));
  const map = await api.call<StatusMap>('GET', `${path}/status-map`);

  const meant = MEANINGS.flatMap((meaning) => split(options[meaning]));
  const unknown = meant.find((name) => !statuses.some((status) => nameOf(status) === name));
  if (unknown)
    throw new Error(`The store has no status ${unknown}. It has: ${statuses.map(nameOf).join(', ')}`);
  const named = [...meant, ...split(options.usual)];
  if (named.length > 0) {
    for (const meaning of MEANINGS)
      map[meaning] = [
        ...(map[meaning] ?? []).filter((name) => !named.includes(name)),
        ...split(options[meaning]),
      ];
    await api.call('PUT', `${path}/status-map`, map);
  }

  const rows = statuses.map((status) => ({
    ...status,
    meaning: MEANINGS.find((meaning) => map[meaning]?.includes(nameOf(status))) ?? null,
  }));
  if (options.json) console.log(JSON.stringify(rows));
  else
    printTable(
      ['STATUS', 'UNDER', 'MEANS', 'NAME'],
      rows.map((row) => [nameOf(row), row.custom ? row.slug : '', row.meaning ?? 'as usual', row.name]),
    );
}
