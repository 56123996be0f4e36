import type { Caller } from '@sanad/access';
import type { FieldError, Page } from '@sanad/http';
import type { StoreView } from '@sanad/stores';
import { messageOf } from '@sanad/telemetry';
import { randomUUID } from 'node:crypto';
import { DataFolder, type FolderOptions } from './data-folder';
import { readSettings, required } from './settings';

export interface ApiOptions extends FolderOptions {
  url?: string;
  json?: boolean;
  /** The command is meant to act a second time. */
  again?: boolean;
}

export interface StoreOptions extends ApiOptions {
  store?: string;
}

type Query = Record<string, string | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `${path}?${new URLSearchParams(given).toString()}`;
}

/** What a 409 adds: its code, the current state of the thing that was asked for, and the commands that it allows. */
interface Standing {
  code?: string;
  current?: { version?: number; status?: string; state?: string; states?: object };
  allowed?: string[];
}

export function statesInWords({ version, status, state, states }: NonNullable<Standing['current']>): string {
  const each = Object.entries<string>({ ...states }).map((entry) => entry.join(' '));
  return [status ?? state, version && `at version ${version}`, states && `(${each.join(', ')})`]
    .filter(Boolean)
    .join(' ');
}

/** A refused repeat ends by saying how a program asks for a second one. */
const withAgainFlag = (detail: string): string =>
  detail.replace('send it with a new Idempotency-Key', 'run the command with --again');

export class ApiError extends Error {
  /** What to do about it on the command line. */
  hint?: string;

  constructor(
    readonly status: number,
    detail: string,
    /** One for each field at fault. */
    readonly messages: string[] = [],
    readonly standing: Standing = {},
  ) {
    super(
      status === 401
        ? "The key was refused. Set SANAD_ADMIN_KEY to the one that Sanad runs with, or SANAD_KEY to one of a store's"
        : detail,
    );
  }
}

export class ApiClient {
  constructor(
    readonly url: string,
    readonly key: string,
    /** Writes go without an `Idempotency-Key`, so that Sanad recognizes a second run. This gives each a new one. */
    private readonly again = false,
  ) {}

  static async find(options: ApiOptions): Promise<ApiClient> {
    const { key, adminKey } = readSettings();
    if (options.url)
      return new ApiClient(
        options.url,
        required(key ?? adminKey, 'SANAD_KEY or SANAD_ADMIN_KEY'),
        options.again,
      );
    const { folder, running } = await DataFolder.running(options);
    return new ApiClient(running.url, key ?? adminKey ?? folder.key('admin'), options.again);
  }

  async call<T>(
    method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE',
    path: string,
    body?: object,
    idempotencyKey: string | undefined = this.again ? randomUUID() : undefined,
  ): Promise<T> {
    return (await this.fetch(method, path, body, 'json', idempotencyKey)).json() as Promise<T>;
  }

  async html(path: string): Promise<string> {
    return (await this.fetch('GET', path, undefined, 'html')).text();
  }

  async download(path: string, mediaType: string): Promise<ReadableStream<Uint8Array>> {
    return (await this.fetch('GET', path, undefined, mediaType)).body as ReadableStream<Uint8Array>;
  }

  private async fetch(
    method: string,
    path: string,
    body: object | undefined,
    wanted: string,
    idempotencyKey?: string,
  ): Promise<Response> {
    const reply = await fetch(this.url + path, {
      method,
      headers: {
        authorization: `Bearer ${this.key}`,
        ...(body ? { 'content-type': 'application/json' } : {}),
        ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      },
      body: body && JSON.stringify(body),
    }).catch((error: unknown) => {
      throw new Error(`Nothing answered at ${this.url}: ${messageOf(error)}`);
    });
    if (!reply.headers.get('content-type')?.includes(reply.ok ? wanted : 'json')) {
      throw new ApiError(reply.status, `${this.url} answered ${reply.status}, and not as Sanad would`);
    }
    if (reply.ok) return reply;
    const { detail, errors, ...standing } = (await reply.json()) as Standing & {
      detail: string;
      errors?: FieldError[];
    };
    throw new ApiError(
      reply.status,
      standing.code === 'repeated_request' ? withAgainFlag(detail) : detail,
      errors?.map(({ message }) => message),
      standing,
    );
  }

  /** The store that was named, or else the key's, or else the only one. */
  async store(named: string | undefined): Promise<StoreView> {
    const id = named ?? (await this.call<Caller>('GET', '/v1/me')).store;
    if (id !== null) return this.call('GET', `/v1/stores/${id}`);
    const { data } = await this.call<Page<StoreView>>('GET', '/v1/stores?limit=2');
    if (!data[0]) throw new Error('There is no store yet. Install the app, or run "sanad stores add"');
    if (data.length > 1) throw new Error('Say which store. "sanad stores list" shows them');
    return data[0];
  }

  async *list<T>(path: string, query: Query = {}): AsyncGenerator<T> {
    let cursor: string | null = '';
    while (cursor !== null) {
      const page: Page<T> = await this.call('GET', withQuery(path, { ...query, limit: '200', cursor }));
      yield* page.data;
      cursor = page.next_cursor;
    }
  }

  async all<T>(path: string, query: Query = {}): Promise<T[]> {
    const all: T[] = [];
    for await (const one of this.list<T>(path, query)) all.push(one);
    return all;
  }
}

/** The running Sanad, the store that the command is for, and that store's path in the API. */
export async function storeClient(
  options: StoreOptions,
): Promise<{ api: ApiClient; store: StoreView; path: string }> {
  const api = await ApiClient.find(options);
  const store = await api.store(options.store);
  return { api, store, path: `/v1/stores/${store.id}` };
}
