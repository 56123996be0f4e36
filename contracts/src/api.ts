// The API's types and client. Browsers load this file too, so it must import nothing from Node.
import createClient, { type Client, type ClientOptions } from 'openapi-fetch';
import type { paths, ProblemDetails } from './api-types';

export type * from './api-types';
export { salesChannelOf } from './sales-channel';

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

type ContentOf<Message> = Message extends { content: infer Content } ? Content[keyof Content] : undefined;

/** Makes a group of parameters that a route does not have into an object that takes no member. */
type ParametersOf<Group> = [NonNullable<Group>] extends [never] ? Record<string, never> : NonNullable<Group>;

interface Operation {
  parameters: { path?: unknown; query?: unknown };
  requestBody?: unknown;
  responses: object;
}

/** Each route's parts, such as `Api['GET /v1/stores/{store}/orders']['reply']`. */
export type Api = {
  [Entry in OperationEntry as Entry['route']]: {
    path: ParametersOf<Entry['operation']['parameters']['path']>;
    query: ParametersOf<Entry['operation']['parameters']['query']>;
    body: ContentOf<Entry['operation']['requestBody']>;
    reply: ContentOf<
      Entry['operation']['responses'][Exclude<keyof Entry['operation']['responses'], 'default'>]
    >;
  };
};

type OperationEntry = {
  [Path in keyof paths]: {
    [M in Method]: paths[Path][M] extends infer Found extends Operation
      ? { route: `${Uppercase<M>} ${Path}`; operation: Found }
      : never;
  }[Method];
}[keyof paths];

export type Route = keyof Api;

export type Reply<R extends Route> = Api[R]['reply'];

/** `path`, `query` or `body` may be left out when the route requires nothing in it. */
export type OptionalIfEmpty<Name extends string, Value> = undefined extends Value
  ? Partial<Record<Name, Value>>
  : Record<string, never> extends Value
    ? Partial<Record<Name, Value>>
    : Record<Name, Value>;

export type RouteInput<R extends Route> = OptionalIfEmpty<'path', Api[R]['path']> &
  OptionalIfEmpty<'query', Api[R]['query']> &
  OptionalIfEmpty<'body', Api[R]['body']>;

export interface CallOptions {
  headers?: Record<string, string | undefined>;
  signal?: AbortSignal;
}

export type ApiClient = Client<paths>;

/** A reply with an error status. `problem` is missing when something else answered, such as a proxy. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem?: ProblemDetails,
  ) {
    super(problem?.detail ?? `The server answered with status ${status}`);
  }
}

/** An `openapi-fetch` client for the Sanad at `baseUrl`. `key` is sent as the bearer token. */
export function createApiClient({ key, ...options }: ClientOptions & { key?: string }): ApiClient {
  const client = createClient<paths>(options);
  if (key) client.use({ onRequest: ({ request }) => request.headers.set('authorization', `Bearer ${key}`) });
  return client;
}

type UntypedRequest = (
  method: string,
  path: string,
  init: object,
) => Promise<{ data?: unknown; error?: unknown; response: Response }>;

/** Calls a route that answers in JSON, and gives its reply or throws an `ApiError`. A file is sent as it is. */
export async function callApi<R extends Route>(
  client: ApiClient,
  route: R,
  input: RouteInput<R> & CallOptions,
): Promise<Reply<R>> {
  const [method, template] = route.split(' ') as [string, string];
  const { path, query, body, headers, signal } = input as Partial<Api[Route]> & CallOptions;
  const isFile = body instanceof Uint8Array || body instanceof Blob;
  const { data, error, response } = await (client.request as UntypedRequest)(method, template, {
    params: { path, query },
    body,
    signal,
    headers: isFile ? { 'content-type': 'application/octet-stream', ...headers } : headers,
    ...(isFile && { bodySerializer: () => body }),
  });
  if (response.ok) return data as Reply<R>;
  throw new ApiError(response.status, 'code' in Object(error) ? (error as ProblemDetails) : undefined);
}
