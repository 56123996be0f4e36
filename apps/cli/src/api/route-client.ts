import {
  type Api,
  type ApiClient,
  ApiError,
  callApi,
  createApiClient,
  type OptionalIfEmpty,
  type Route,
} from '@sanad/contracts/api';
import { messageOf } from '@sanad/telemetry/message-of';
import { randomUUID } from 'node:crypto';
import { sendRequest } from './send-request';

type RouteParts = Record<'path' | 'query' | 'body' | 'reply', unknown>;

/** The routes below a prefix, without the prefix: `GET /v1/stores/{store}/orders` becomes `GET /orders`. */
export type RoutesBelow<Prefix extends string> = {
  [
    R in Route as R extends `${infer Method} ${Prefix}${infer Rest}`
      ? `${Method} ${Rest extends '' ? '/' : Rest}`
      : never
  ]: Omit<Api[R], 'path'> & { path: Omit<Api[R]['path'], 'store'> };
};

/** The path's parameters by name, beside `query` and `body`. */
type Input<Parts extends RouteParts> = (string extends keyof Parts['path'] ? unknown : Parts['path']) &
  OptionalIfEmpty<'query', Parts['query']> &
  OptionalIfEmpty<'body', Parts['body']> & { idempotencyKey?: string };

type Args<Parts extends RouteParts> =
  object extends Input<Parts> ? [input?: Input<Parts>] : [input: Input<Parts>];

type Item<Parts extends RouteParts> = Parts['reply'] extends { data: (infer T)[] } ? T : never;

interface UntypedInput {
  query?: object;
  body?: unknown;
  idempotencyKey?: string;
}

export interface Connection {
  url: string;
  key: string;
  /** Writes normally have no `Idempotency-Key`, so that Sanad detects a repeat. This gives each a new one. */
  again?: boolean;
}

const PAGE_SIZE = 200;

/** Calls the API. A wrong route, parameter, query or body does not compile. */
export class RouteClient<Routes extends Record<keyof Routes, RouteParts>> {
  constructor(
    readonly connection: Connection,
    private readonly prefix = '',
  ) {}

  call<R extends keyof Routes & string>(route: R, ...[input]: Args<Routes[R]>): Promise<Routes[R]['reply']> {
    return this.send(route, input as UntypedInput);
  }

  /** Every item of a list, read a page at a time. */
  async *list<R extends keyof Routes & `GET ${string}`>(
    route: R,
    ...[input]: Args<Routes[R]>
  ): AsyncGenerator<Item<Routes[R]>> {
    const { query, ...path } = (input ?? {}) as UntypedInput;
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = (await this.send(route, { ...path, query: { ...query, limit: PAGE_SIZE, cursor } })) as {
        data: Item<Routes[R]>[];
        next_cursor: string | null;
      };
      yield* page.data;
      cursor = page.next_cursor;
    }
  }

  async all<R extends keyof Routes & `GET ${string}`>(
    route: R,
    ...input: Args<Routes[R]>
  ): Promise<Item<Routes[R]>[]> {
    const items = [];
    for await (const item of this.list(route, ...input)) items.push(item);
    return items;
  }

  /** Streams a reply that is not JSON. Its content type must contain `mediaType`. */
  async download<R extends keyof Routes & `GET ${string}`>(
    route: R,
    mediaType: string,
    input: Input<Routes[R]>,
  ): Promise<ReadableStream<Uint8Array>> {
    const { query, ...path } = input as UntypedInput;
    const request = { params: { path, query }, parseAs: 'stream' };
    const { response, error } = await this.clientFor(mediaType).GET(
      this.fullRoute(route).slice('GET '.length) as '/v1/me',
      request as Record<string, unknown>,
    );
    if (!response.ok) throw reworded(new ApiError(response.status, error));
    return response.body as ReadableStream<Uint8Array>;
  }

  private async send(
    route: string,
    { query, body, idempotencyKey, ...path }: UntypedInput = {},
  ): Promise<unknown> {
    const headers = {
      'idempotency-key': idempotencyKey ?? (this.connection.again ? randomUUID() : undefined),
    };
    try {
      return await callApi(this.clientFor('json'), this.fullRoute(route), {
        path,
        query,
        body,
        headers,
      } as never);
    } catch (error) {
      throw error instanceof ApiError ? reworded(error) : error;
    }
  }

  private fullRoute(route: string): Route {
    return route.replace(' ', ` ${this.prefix}`).replace(/\/$/, '') as Route;
  }

  private clientFor(mediaType: string): ApiClient {
    const { url, key } = this.connection;
    const checkedFetch = async (request: Request): Promise<Response> => {
      const reply = await sendRequest(request).catch((error: unknown) => {
        throw new Error(`Nothing answered at ${url}: ${messageOf(error)}`);
      });
      if (reply.headers.get('content-type')?.includes(reply.ok ? mediaType : 'json')) return reply;
      const message = `${url} answered ${reply.status}, but the reply is not from Sanad. Check the URL`;
      throw Object.assign(new ApiError(reply.status), { message });
    };
    return createApiClient({ baseUrl: url, key, fetch: checkedFetch });
  }
}

/** Replaces advice that is meant for programs with its command-line form. */
function reworded(error: ApiError): ApiError {
  if (error.status === 401)
    error.message =
      "The key was refused. Set SANAD_ADMIN_KEY to the key that Sanad runs with, or SANAD_KEY to a store's key";
  if (error.problem?.code === 'repeated_request')
    error.message = error.message.replace(
      'send it with a new Idempotency-Key',
      'run the command with --again',
    );
  return error;
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is ApiError =>
  error instanceof ApiError && statuses.includes(error.status);
