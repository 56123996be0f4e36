import { branchesOf, DAY_MS, type SimulatedOrder, totalsOf } from './order';
import { listRow, RIYADH_MS } from './payloads';
import type { Random } from './random';
import type { Readings } from './readings';
import { failure, pageAsked, pageReply, type Reply } from './replies';

const SORT_KEYS: Record<string, (order: SimulatedOrder) => number | bigint> = {
  id: (order) => order.id,
  total: (order) => totalsOf(order).total,
  created_at: (order) => order.placedAt,
  updated_at: (order) => order.updatedAt,
};

interface Sequence {
  filters: string;
  lastPage: number;
}

/** `GET /orders` for one store: its filters, its page cache, and its rule that pages come in sequence. */
export class OrderList {
  private readonly sequences = new Map<string, Sequence>();
  private readonly cachedPages = new Map<string, Reply>();
  private readonly cachedResults = new Map<string, SimulatedOrder[]>();
  /** Saves sorting a large store again for each page while nothing changes. */
  private latest: { filters: string; orders: SimulatedOrder[] } | null = null;

  constructor(
    private readonly orders: Map<string, SimulatedOrder>,
    private readonly readings: Readings,
    private readonly cacheMs: number,
    private readonly random: Random,
  ) {}

  ordersChanged(): void {
    this.latest = null;
  }

  answer(query: URLSearchParams): Reply {
    const { page, perPage } = pageAsked(query, 30);
    const days = [query.get('from_date'), query.get('to_date')];
    if (days.some((day) => day !== null && !/^\d{4}-\d\d-\d\d$/.test(day)))
      return failure(422, 'alert.invalid_fields');
    if (page * perPage > this.readings.rowCap) return failure(422, 'The page is past the last that is kept');

    const filters = [
      ...days,
      query.get('sort_by'),
      query.get('branch[]'),
      query.get('reference_id'),
      perPage,
    ].join();
    const { cache } = this.readings;
    const fresh = (): SimulatedOrder[] => this.select(query, filters);
    const build = (): Reply => {
      const all =
        cache === 'query'
          ? this.cached(this.cachedResults, filters, () => structuredClone(fresh()))
          : fresh();
      const rows = this.cut(all, query, (page - 1) * perPage, page * perPage);
      return pageReply(rows.map(listRow), all.length, page, perPage);
    };
    if (!this.isInSequence(filters, page)) return pageReply([], fresh().length, page, perPage);
    return cache === 'page' ? this.cached(this.cachedPages, `${filters} ${page}`, build) : build();
  }

  private isInSequence(filters: string, page: number): boolean {
    const key = this.readings.sequencePer === 'store' ? '' : filters;
    if (page === 1) this.sequences.delete(key);
    const sequence =
      page === 1
        ? this.cached(this.sequences, key, () => ({ filters, lastPage: 1 }))
        : this.sequences.get(key);
    if (sequence?.filters !== filters || page > sequence.lastPage + 1) return false;
    sequence.lastPage = Math.max(sequence.lastPage, page);
    return true;
  }

  private cached<T>(cache: Map<string, T>, key: string, make: () => T): T {
    const stored = cache.get(key);
    if (stored !== undefined) return stored;
    const made = make();
    cache.set(key, made);
    setTimeout(() => cache.get(key) === made && cache.delete(key), this.cacheMs).unref();
    return made;
  }

  private select(query: URLSearchParams, filters: string): SimulatedOrder[] {
    if (this.latest?.filters === filters) return this.latest.orders;
    const [first, last] = this.span(query);
    const { keyOf, sign } = sortOf(query);
    // Salla ignores this filter, without an error, unless it is an integer.
    const reference = /^\d+$/.exec(query.get('reference_id') ?? '')?.[0] ?? null;
    const branch = this.readings.branchShownBy === 'nothing' ? null : query.get('branch[]');
    const orders = [...this.orders.values()]
      .filter(({ deleted, hidden, placedAt }) => !deleted && !hidden && placedAt >= first && placedAt <= last)
      .filter((order) => reference === null || order.reference === Number(reference))
      .filter((order) => branch === null || branchesOf(order).includes(Number(branch)))
      .sort((a, b) => sign * (keyOf(a) < keyOf(b) ? -1 : keyOf(a) > keyOf(b) ? 1 : 0));
    this.latest = { filters, orders };
    return orders;
  }

  /** The first and last creation times that the date filters let through. */
  private span(query: URLSearchParams): [number, number] {
    const { fromDate, toDate, filterZone } = this.readings;
    const midnight = (name: string, otherwise: number): number =>
      query.has(name)
        ? Date.parse(query.get(name) ?? '') - (filterZone === 'UTC' ? 0 : RIYADH_MS)
        : otherwise;
    return [
      midnight('from_date', -Infinity) + { included: 0, after_midnight: 1, excluded: DAY_MS }[fromDate],
      midnight('to_date', Infinity) + { included: DAY_MS - 1, until_midnight: 0, excluded: -1 }[toDate],
    ];
  }

  /** Under `shuffled`, the rows that tie across a page's end are dealt out anew for each page. */
  private cut(all: SimulatedOrder[], query: URLSearchParams, start: number, end: number): SimulatedOrder[] {
    const { ties, cache } = this.readings;
    if (ties === 'stable' || cache === 'query') return all.slice(start, end);
    const { keyOf, sign } = sortOf(query);
    const tiesWithPrevious = (at: number): boolean => {
      const [previous, order] = [all[at - 1], all[at]];
      return previous !== undefined && order !== undefined && keyOf(previous) === keyOf(order);
    };
    let [from, to] = [start, end];
    while (tiesWithPrevious(from)) from--;
    while (tiesWithPrevious(to)) to++;
    return all
      .slice(from, to)
      .map((order) => ({ order, key: keyOf(order), lot: this.random.below(1e9) }))
      .sort((a, b) => (a.key === b.key ? a.lot - b.lot : sign * (a.key < b.key ? -1 : 1)))
      .slice(start - from, end - from)
      .map(({ order }) => order);
  }
}

function sortOf(query: URLSearchParams) {
  const [field = '', direction] = (query.get('sort_by') ?? 'created_at-desc').split('-');
  return { keyOf: SORT_KEYS[field] ?? (() => 0), sign: direction === 'asc' ? 1 : -1 };
}
