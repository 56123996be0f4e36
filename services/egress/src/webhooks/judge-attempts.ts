import type { Answer } from './post';

const HOUR_MS = 3_600_000;
const LONGEST_REST_MS = 300_000;

export const isDelivered = ({ status }: Answer): boolean => status !== null && status >= 200 && status < 300;

/** It says something of the endpoint, and nothing of the event. */
const isOutage = ({ status }: Answer): boolean => status === null || [429, 502, 503, 504].includes(status);

/** `random` spreads out what failed together. */
const backoffMs = (firstMs: number, failures: number, longestMs: number, random: number): number =>
  Math.min(longestMs, firstMs * 2 ** (failures - 1)) * (1 - random / 4);

/** Before one event is tried again. Nothing is given up, since what follows it would then be out of order. */
export const retryMs = (firstMs: number, failures: number, random: number): number =>
  backoffMs(firstMs, failures, HOUR_MS, random);

export interface AttemptVerdict {
  isGone: boolean;
  outages: number;
  /** Before anything at all is sent to the endpoint again. */
  restMs: number;
}

/** An event that the endpoint rejects holds up only its own order. An endpoint that is down, or asks for it, gets a rest. */
export function judgeAttempts(
  answers: Answer[],
  outagesBefore: number,
  firstMs: number,
  random: number,
): AttemptVerdict {
  const isThrottled = answers.some(({ status }) => status === 429);
  const outages = isThrottled || answers.every(isOutage) ? outagesBefore + 1 : 0;
  const askedMs = Math.min(
    HOUR_MS,
    Math.max(0, ...answers.filter(isOutage).map(({ retryAfterMs }) => retryAfterMs)),
  );
  return {
    isGone: answers.some(({ status }) => status === 410),
    outages,
    restMs: Math.max(askedMs, outages > 0 ? backoffMs(firstMs, outages, LONGEST_REST_MS, random) : 0),
  };
}
