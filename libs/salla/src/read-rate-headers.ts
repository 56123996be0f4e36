/** Clocks that differ by less than this, as far as a `Date` header can tell, are taken to agree. */
const SKEW_MS = 2_000;

/** Null where Salla did not say. Times are by our clock. */
export interface RateHeaders {
  limit: number | null;
  remaining: number | null;
  resetAt: number | null;
  retryAt: number | null;
}

export function readRateHeaders(headers: Headers, now: number): RateHeaders {
  const whole = (name: string): number | null => {
    const text = headers.get(name) ?? '';
    return /^\d{1,10}$/.test(text) ? Number(text) : null;
  };
  const lead = now - Date.parse(headers.get('date') ?? '');
  const skew = Math.abs(lead) > SKEW_MS ? lead : 0;
  const reset = whole('x-ratelimit-reset');
  const retrySeconds = whole('retry-after');
  const retryDate = Date.parse(headers.get('retry-after') ?? '') + skew;
  return {
    limit: whole('x-ratelimit-limit') || null,
    remaining: whole('x-ratelimit-remaining'),
    resetAt: reset === null ? null : reset * 1000 + skew,
    retryAt: retrySeconds === null ? retryDate || null : now + retrySeconds * 1000,
  };
}
