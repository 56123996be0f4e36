import type { BackfillView, Estimate } from '@sanad/contracts/api';
import { printable } from '../print';
import { duration, progressBar } from '../progress';

const count = (number: number): string => number.toLocaleString('en');

export const daysOf = ({ from, to }: Pick<BackfillView, 'from' | 'to'>): string =>
  `from ${from ?? 'the first order'} to ${to ?? 'now'}`;

export function describeEstimate(estimate: Estimate): string {
  const {
    orders,
    oldest,
    calls_per_minute,
    list_calls,
    list_seconds,
    detail_orders,
    detail_calls,
    detail_seconds,
  } = estimate;
  const details = `the details of ${count(detail_orders)} then take up to ${count(detail_calls)} calls and ${duration(detail_seconds)}`;
  return `About ${count(orders)} orders${oldest ? `, the oldest of ${oldest}` : ''}. At ${count(calls_per_minute)} calls a minute:
  listing them takes about ${count(list_calls)} calls and ${duration(list_seconds)}
  ${detail_orders > 0 ? details : 'details are then read only for those that are still open'}`;
}

export function describeProgress({
  state,
  estimate,
  listed,
  watermark,
  seconds_left,
  cause,
}: BackfillView): string {
  // Never full before it is proven.
  const share = state === 'completed' ? 1 : Math.min(0.99, listed / Math.max(1, estimate?.orders ?? 0));
  const parts = [
    progressBar(share),
    `${count(listed)} listed`,
    state === 'running' ? seconds_left !== null && `${duration(seconds_left)} left` : state,
    watermark && `proven back to ${watermark}`,
    state === 'running' && cause,
  ];
  return printable(parts.filter(Boolean).join('  '));
}

export function describeEnd(backfill: BackfillView): string {
  const { id, state, listed, cause, incomplete_windows, unlisted, details_pending } = backfill;
  if (state === 'cancelled') return `Backfill ${id} was cancelled. What it had read stays.`;
  if (state === 'paused') return `Backfill ${id} is paused. "sanad backfill resume" goes on with it.`;
  const lines = [
    state === 'completed'
      ? `Proven: Sanad holds every order that Salla lists ${daysOf(backfill)}. ${count(listed)} were listed.`
      : `Not proven. ${String(cause)}`,
    ...incomplete_windows.map((window) => `  ${window.from} to ${window.to}: ${String(window.cause)}`),
    unlisted > 0 &&
      `Sanad holds ${count(unlisted)} more that Salla did not list. The list cancelled none of them.`,
    details_pending > 0 && `The details of ${count(details_pending)} are being read in the background.`,
  ];
  return lines.flatMap((line) => (line ? printable(line) : [])).join('\n');
}
