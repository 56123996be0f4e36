import { readRateHeaders } from './read-rate-headers';

const NOW = Date.parse('2026-03-01T09:00:00Z');
const read = (headers) => readRateHeaders(new Headers(headers), NOW);
const httpDate = (millis) => new Date(millis).toUTCString();

it("reads Salla's headers, and takes nonsense for silence", () => {
  const headers = {
    'X-RateLimit-Limit': '120',
    'X-RateLimit-Remaining': '0',
    'X-RateLimit-Reset': String(NOW / 1000 + 20),
    'Retry-After': '3',
  };
  expect(read(headers)).toEqual({ limit: 120, remaining: 0, resetAt: NOW + 20_000, retryAt: NOW + 3_000 });
  const nonsense = {
    'X-RateLimit-Limit': '0',
    'X-RateLimit-Remaining': '-1',
    'X-RateLimit-Reset': 'soon',
    'Retry-After': 'soon',
  };
  expect(read(nonsense)).toEqual({ limit: null, remaining: null, resetAt: null, retryAt: null });
});

it("gives times by our clock when Salla's differs", () => {
  const theirs = NOW - 300_000;
  const headers = {
    Date: httpDate(theirs),
    'X-RateLimit-Reset': String(theirs / 1000 + 20),
    'Retry-After': httpDate(theirs + 3_000),
  };
  expect(read(headers)).toMatchObject({ resetAt: NOW + 20_000, retryAt: NOW + 3_000 });
});
