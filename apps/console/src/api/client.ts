import {
  ApiError,
  callApi,
  type CallOptions,
  createApiClient,
  type ProblemDetails,
  type Reply,
  type Route,
  type RouteInput,
} from '@sanad/contracts/api';
import { defaultPathSerializer } from 'openapi-fetch';
import { withoutDirectionControls } from '../words/bidi';
import { language } from '../words/language';

/** A request that failed, with the API's problem details. Status 0 means that no answer came. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail = '',
    readonly problem: Partial<ProblemDetails> = {},
  ) {
    super(detail);
  }
}

type Query = Record<string, unknown>;

/** Leaves out blank values, and repeats a list's parameter. */
function queryString(query: Query): string {
  const given = Object.entries(query).flatMap(([name, values]) =>
    ([values].flat() as (string | number | boolean | undefined)[]).flatMap((value) =>
      value ? [[name, String(value)]] : [],
    ),
  );
  return new URLSearchParams(given).toString();
}

export const withQuery = (path: string, query: Query): string => `${path}?${queryString(query)}`;

/** The address of a route, for a download link. */
export function urlOf<R extends Route & `GET ${string}`>(route: R, input: RouteInput<R>): string {
  const { path, query = {} } = input as { path: Query; query?: Query };
  return withQuery(defaultPathSerializer(route.slice('GET '.length), path), query);
}

const client = createApiClient({
  headers: { 'accept-language': language, 'x-requested-with': 'sanad' },
  querySerializer: (query) => queryString(query),
});

/** Longer than any route waits for Salla. */
const TIMEOUT_MS = 45_000;

/** Applied to every string of every reply, so that no page can forget it. */
const sanitized = <Value>(value: Value): Value =>
  value && (JSON.parse(withoutDirectionControls(JSON.stringify(value))) as Value);

/** A dialog that is opened again has a new key, so the key alone does not show that a write is new. */
export interface Attempt {
  key: string;
  /** The person has been told that this was done already, and wants it a second time. */
  isRepeatIntended: boolean;
}

/** Gives a route's reply, or throws a `Refusal`. */
export async function call<R extends Route>(
  route: R,
  input: RouteInput<R>,
  attempt?: Attempt,
): Promise<Reply<R>> {
  const options: CallOptions = {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: attempt && {
      'idempotency-key': attempt.key,
      'sanad-check-repeat': String(!attempt.isRepeatIntended),
    },
  };
  try {
    return sanitized(await callApi<R>(client, route, { ...input, ...options }));
  } catch (error) {
    if (!(error instanceof ApiError && error.problem)) throw new Refusal(0, 'no_answer');
    const problem = sanitized(error.problem);
    throw new Refusal(error.status, problem.code, problem.detail, problem);
  }
}
