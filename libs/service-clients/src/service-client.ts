import type { Store } from '@sanad/contracts';
import type { Api, OptionalIfEmpty } from '@sanad/contracts/api';
import { Problem, type ProblemDetails } from '@sanad/http';
import type { IncomingHttpHeaders } from 'node:http';
import { Agent, type Dispatcher, request } from 'undici';
import type { components } from './internal-api-types';

export const SERVICE_TIMEOUT_MS = 30_000;

/** Each call has its own deadline. That cannot interrupt an attempt to connect, so connecting has a short limit. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, connect: { timeout: 3_000 } });

export interface ServiceReply<Body = Buffer> {
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
}

type BodyStream = Dispatcher.ResponseData['body'];

export const noAnswerFrom = (service: string): Problem =>
  Problem.unavailable(`The ${service} service did not answer`);

/** The service is up, and failed on this request. */
export class ServiceFailed extends Problem {
  constructor(detail: string) {
    super(503, 'unavailable', detail, { retryAfterSeconds: 5 });
  }
}

interface ServiceRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | Buffer<ArrayBuffer>;
}

interface RequestOptions {
  headers?: Record<string, string>;
  timeoutMs?: number;
}

type InternalApi = components['schemas']['InternalApi'];

/** The public routes, the routes that every service has, and this service's own. */
type RoutesOf<Service> = Api &
  InternalApi['shared'] &
  (Service extends keyof InternalApi ? InternalApi[Service] : unknown);

type PartOf<Parts, Name extends string> = Parts extends Record<Name, infer Part> ? Part : undefined;

/** The path's parameters by name, beside `query`, `body` and the options. */
type Input<Parts> = (Parts extends { path: infer Path }
  ? string extends keyof Path
    ? unknown
    : Path
  : unknown) &
  OptionalIfEmpty<'query', PartOf<Parts, 'query'>> &
  OptionalIfEmpty<'body', PartOf<Parts, 'body'>> &
  RequestOptions;

export type ServiceReplyTo<Service, Route extends keyof RoutesOf<Service>> = PartOf<
  RoutesOf<Service>[Route],
  'reply'
>;

/** Calls to Sanad's own services. */
export class ServiceClient {
  constructor(
    /** Null for one in this process that has yet to listen. */
    private readonly urls: Map<string, string | null>,
    private readonly internalKey: string,
  ) {}

  get names(): string[] {
    return [...this.urls.keys()];
  }

  call(
    service: string,
    path: string,
    request: ServiceRequest,
    timeoutMs = SERVICE_TIMEOUT_MS,
  ): Promise<ServiceReply> {
    return this.send(service, path, request, timeoutMs, async (body) =>
      Buffer.from(await body.arrayBuffer()),
    );
  }

  /** For a reply of any size. Its start must come in time, and the rest may take as long as its reader does. */
  download(
    service: string,
    path: string,
    headers: Record<string, string>,
  ): Promise<ServiceReply<BodyStream>> {
    return this.send(service, path, { method: 'GET', headers }, SERVICE_TIMEOUT_MS, (body) => body);
  }

  /** A wrong route, parameter, query or body does not compile. A refusal is thrown as the service's own problem. */
  request<Service extends string, Route extends keyof RoutesOf<Service> & string>(
    service: Service,
    route: Route,
    input: Input<RoutesOf<Service>[Route]>,
  ): Promise<ServiceReplyTo<Service, Route>> {
    const {
      query = {},
      body = {},
      headers,
      timeoutMs,
      ...path
    } = input as RequestOptions & { query?: object; body?: object };
    const [method, template = ''] = route.split(' ');
    const filled = template.replace(/\{(\w+)\}/g, (_placeholder, name: string) =>
      encodeURIComponent((path as Record<string, string>)[name] ?? ''),
    );
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
    return this.requestPath(service, filled + search, method === 'POST' ? body : undefined, {
      headers,
      timeoutMs,
    });
  }

  /** Throws 404 if there is no such store. */
  store(id: string): Promise<Store> {
    return this.request('stores', 'GET /v1/stores/{store}', { store: id });
  }

  /** Whether the service's outbox, or its consumer, still holds a message from before that time. */
  async isBehind(
    service: string,
    part: 'outbox' | 'consumer',
    before: Date,
    timeoutMs?: number,
  ): Promise<boolean> {
    const query = { part, before: before.toISOString() };
    return (await this.request(service, 'GET /status/behind', { query, timeoutMs })).behind;
  }

  /** For a path that is known only at run time. It is a GET, or a POST if there is a body. */
  async requestPath<T>(
    service: string,
    path: string,
    question?: object,
    { headers, timeoutMs }: RequestOptions = {},
  ): Promise<T> {
    const { status, body } = await this.call(
      service,
      path,
      question
        ? {
            method: 'POST',
            headers: { ...headers, 'content-type': 'application/json' },
            body: JSON.stringify(question),
          }
        : { method: 'GET', headers: { ...headers } },
      timeoutMs,
    );
    let json: unknown;
    try {
      json = JSON.parse(body.toString());
    } catch {
      // Such as the error page of a proxy that stands before it.
      throw Problem.unavailable(`The ${service} service answered ${status}, and not in JSON`);
    }
    if (status < 300) return json as T;
    const { code, detail, errors, reason, params, field } = json as ProblemDetails;
    if (status === 500) throw new ServiceFailed(detail);
    throw status < 500
      ? new Problem(status, code, detail, { errors, reason, params, field })
      : Problem.unavailable(detail);
  }

  private async send<Body>(
    service: string,
    path: string,
    { method, headers, body }: ServiceRequest,
    timeoutMs: number,
    read: (body: BodyStream) => Body | Promise<Body>,
  ): Promise<ServiceReply<Body>> {
    const url = this.urls.get(service);
    if (url === undefined) throw Problem.notFound(`such service; there are ${this.names.join(', ')}`);
    // Not a 404, which a caller would take as a final answer.
    if (url === null) throw Problem.unavailable(`The ${service} service is starting`);
    const deadline = new AbortController();
    // Unlike `AbortSignal.timeout`, this timer is released as soon as the call ends.
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    let answer: ServiceReply<Body>;
    try {
      const reply = await request(url + path, {
        method,
        headers: { ...headers, authorization: `Bearer ${this.internalKey}` },
        body,
        signal: deadline.signal,
        dispatcher,
      });
      answer = { status: reply.statusCode, headers: reply.headers, body: await read(reply.body) };
    } catch {
      throw noAnswerFrom(service);
    } finally {
      clearTimeout(timer);
    }
    // Passed on, this would blame the caller's key.
    if (answer.status === 401)
      throw Problem.unavailable(`The ${service} service has another SANAD_INTERNAL_KEY`);
    return answer;
  }
}
