import type { Store } from '@sanad/contracts';
import type { Page } from '@sanad/http';
import { messageOf } from '@sanad/telemetry';
import { DataFolder } from './data-folder';
import { readSettings, required } from './settings';

export interface ApiOptions {
  data?: string;
  url?: string;
  json?: boolean;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(
      status === 401 ? 'The key was refused. Set SANAD_ADMIN_KEY to the one that Sanad runs with' : detail,
    );
  }
}

export class ApiClient {
  constructor(
    readonly url: string,
    private readonly key: string,
  ) {}

  static async find(options: ApiOptions): Promise<ApiClient> {
    const { adminKey } = readSettings();
    if (options.url) return new ApiClient(options.url, required(adminKey, 'SANAD_ADMIN_KEY'));
    const { folder, running } = await DataFolder.running(options.data);
    return new ApiClient(running.url, adminKey ?? folder.key('admin'));
  }

  async call<T>(method: 'GET' | 'POST' | 'PUT' | 'PATCH', path: string, body?: object): Promise<T> {
    const reply = await fetch(this.url + path, {
      method,
      headers: {
        authorization: `Bearer ${this.key}`,
        ...(body ? { 'content-type': 'application/json' } : {}),
      },
      body: body && JSON.stringify(body),
    }).catch((error: unknown) => {
      throw new Error(`Nothing answered at ${this.url}: ${messageOf(error)}`);
    });
    if (!reply.headers.get('content-type')?.includes('json')) {
      throw new ApiError(reply.status, `${this.url} answered ${reply.status}, and not as Sanad would`);
    }
    const json = await reply.json();
    if (!reply.ok) throw new ApiError(reply.status, (json as { detail: string }).detail);
    return json as T;
  }

  /** The store that was named, or else the only one. */
  async store(id: string | undefined): Promise<Store> {
    if (id !== undefined) return this.call('GET', `/v1/stores/${id}`);
    const { data } = await this.call<Page<Store>>('GET', '/v1/stores?limit=2');
    if (!data[0]) throw new Error('There is no store yet. Install the app, or run "sanad stores add"');
    if (data.length > 1) throw new Error('Say which store. "sanad stores list" shows them');
    return data[0];
  }

  async *list<T>(path: string): AsyncGenerator<T> {
    let cursor: string | null = '';
    while (cursor !== null) {
      const page: Page<T> = await this.call('GET', `${path}?limit=200&cursor=${cursor}`);
      yield* page.data;
      cursor = page.next_cursor;
    }
  }
}
