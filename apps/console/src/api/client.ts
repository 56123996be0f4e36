import type { Question } from '@sanad/tabular';
import { withoutDirectionControls } from '../words/bidi';
import { language } from '../words/language';

/** An API reply's type after JSON has turned its dates into strings. */
export type Json<View> = View extends Date
  ? string
  : View extends object
    ? { [Field in keyof View]: Json<View[Field]> }
    : View;

export type Query = Record<string, string | null | undefined>;

/** A list becomes a repeated parameter. */
export type ListQuery = Record<string, Query[string] | string[]>;

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** RFC 9457 problem details. Status 0 means that no answer came. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail = '',
    /** With a conflict: where its subject now stands. */
    readonly current?: { status?: string; state?: string; states?: Record<string, string> },
    /** With a file that can be read in several ways. */
    readonly question?: Question,
    /** With a repeat: when it was first done. */
    readonly first?: { at: string },
  ) {
    super(detail);
  }
}

export function withQuery(path: string, query: ListQuery): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().flatMap((text) => (text ? [[name, text]] : [])),
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Longer than any route waits for Salla. */
const TIMEOUT_MS = 45_000;

/** Applied to every string of every reply, so that no page can forget it. */
const stripDirectionControls = (_field: string, value: unknown): unknown =>
  typeof value === 'string' ? withoutDirectionControls(value) : value;

/** A dialog that is opened again has a new key, so the key alone does not show that a write is new. */
export interface Attempt {
  key: string;
  /** The person has been told that this was done already, and wants it a second time. */
  isMeantAgain: boolean;
}

/** `path` is under `/v1`. */
export async function call<View>(
  method: Method,
  path: string,
  body?: object,
  attempt?: Attempt,
): Promise<Json<View>> {
  const isFile = body instanceof Blob;
  let reply: Response;
  let answer: unknown;
  try {
    reply = await fetch(`/v1${path}`, {
      method,
      headers: {
        'accept-language': language,
        'x-requested-with': 'sanad',
        ...(body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
        ...(attempt && {
          'idempotency-key': attempt.key,
          'sanad-check-repeat': String(!attempt.isMeantAgain),
        }),
      },
      body: isFile ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = reply.status === 204 ? null : JSON.parse(await reply.text(), stripDirectionControls);
  } catch {
    throw new Refusal(0, 'no_answer');
  }
  if (reply.ok) return answer as Json<View>;
  const { code, detail, current, question, first } = answer as Pick<
    Refusal,
    'code' | 'current' | 'question' | 'first'
  > & {
    detail: string;
  };
  throw new Refusal(reply.status, code, detail, current, question, first);
}
