// Queries that are right for one process, and for several instances of each service.

/** A query, and the labels that name each of its lines. */
export interface Query {
  expr: string;
  by: string[];
  /** Added to the legend, to tell its lines from those of the panel's other queries. */
  name?: string;
}

export interface Slice {
  /** Labels to group by. `each` adds `store` itself. */
  by?: string[];
  /** More label matchers. */
  where?: string;
  name?: string;
}

const HOUR = '1h';
const NOW = '$__rate_interval';

function builders(always: string[], matchers: string[]) {
  const query =
    (write: (series: string, labels: string) => string, suffix = '') =>
    (metric: string, { by: more = [], where, name }: Slice = {}): Query => {
      const by = [...always, ...more];
      const selector = [...matchers, ...(where ? [where] : [])].join(', ');
      return { expr: write(metric + suffix + (selector && `{${selector}}`), by.join(', ')), by, name };
    };
  const p95Over = (window: string) =>
    query(
      (series, by) => `histogram_quantile(0.95, sum by (${by && `${by}, `}le) (rate(${series}[${window}])))`,
      '_bucket',
    );
  return {
    /** Every instance reads a gauge from the same database, so they are not added up. */
    count: query((series, by) => `sum by (${by}) (max without (instance, job) (${series}))`),
    highest: query((series, by) => `max by (${by}) (${series})`),
    /** Each instance counts only its own work. */
    perSecond: query((series, by) => `sum by (${by}) (rate(${series}[${NOW}]))`),
    perMinute: query((series, by) => `60 * sum by (${by}) (rate(${series}[${NOW}]))`),
    inAnHour: query((series, by) => `sum by (${by}) (increase(${series}[${HOUR}]))`),
    p95: p95Over(NOW),
    p95OfAnHour: p95Over(HOUR),
  };
}

const CHOSEN = 'store=~"$store"';

/** A line for each chosen store. */
export const each = builders(['store'], [CHOSEN]);

/** The chosen stores together. */
export const chosen = builders([], [CHOSEN]);

/** For a metric that has no store. */
export const all = builders([], []);

export const share = (part: Query, whole: Query): Query => ({
  ...part,
  expr: `${part.expr} / ${whole.expr}`,
});

export const openOfKinds = (...kinds: string[]): Query =>
  each.count('sanad_discrepancies', { by: ['kind'], where: `kind=~"${kinds.join('|')}"` });
