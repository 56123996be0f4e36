import type { StoreStatus } from '@sanad/salla';
import { type ApiOptions, connectToStore } from '../api/connect';
import { printJson, printTable } from '../print';

const MEANINGS = ['open', 'shipped', 'closed'] as const;

type Meaning = (typeof MEANINGS)[number];

type StatusOptions = ApiOptions & Partial<Record<Meaning | 'usual', string[]>>;

const split = (lists: string[] = []): string[] =>
  lists.flatMap((list) => list.toLowerCase().split(/[,،]/)).filter(Boolean);

/** What it can be mapped by, the more particular first. */
const namesOf = ({ custom, id, slug }: StoreStatus): string[] =>
  [custom ? id : null, slug].flatMap((name) => name ?? []);

/** Changes the meanings that are named, keeps the rest, and lists them all. */
export async function showStatuses(id: string | undefined, options: StatusOptions): Promise<void> {
  const { api } = await connectToStore({ ...options, store: id });
  const { data: statuses } = await api.call('GET /statuses');
  const map = await api.call('GET /status-map');

  const known = new Set(statuses.flatMap(namesOf));
  const meant = MEANINGS.flatMap((meaning) => split(options[meaning]));
  const unknown = meant.find((name) => !known.has(name));
  if (unknown)
    throw new Error(`The store has no status ${unknown}. Give a slug or an id from "sanad stores statuses"`);
  const named = [...meant, ...split(options.usual)];
  if (named.length > 0) {
    for (const meaning of MEANINGS)
      map[meaning] = [
        ...(map[meaning] ?? []).filter((name) => !named.includes(name)),
        ...split(options[meaning]),
      ];
    await api.call('PUT /status-map', { body: map });
  }

  const meaningsOf = (name: string): Meaning[] => MEANINGS.filter((meaning) => map[meaning]?.includes(name));
  const rows = statuses.map((status) => ({
    ...status,
    meaning: namesOf(status).flatMap(meaningsOf)[0] ?? null,
  }));
  if (options.json) printJson(rows);
  else
    printTable(
      ['SLUG', 'ID', 'MEANS', 'NAME'],
      rows.map(({ slug, custom, id, meaning, name }) => [
        slug,
        custom ? id : null,
        meaning ?? 'as usual',
        name,
      ]),
    );
}
