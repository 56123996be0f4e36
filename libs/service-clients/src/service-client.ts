import { Problem, type ProblemDetails } from '@sanad/http';

const TIMEOUT_MS = 30_000;

export interface ServiceReply {
  status: number;
  headers: Headers;
  body: Buffer;
}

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
    timeoutMs = TIMEOUT_MS,
  ): Promise<ServiceReply> {
    return this.send(
      service,
      path,
      { ...request, signal: AbortSignal.timeout(timeoutMs) },
      async (reply) => ({
        status: reply.status,
        headers: reply.headers,
        body: Buffer.from(await reply.arrayBuffer()),
      }),
    );
  }

  /** For a reply of any size. Its start must come in time, and the rest may take as long as its reader does. */
  async download(service: string, path: string, headers: Record<string, string>): Promise<Response> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), TIMEOUT_MS);
    try {
      return await this.send(
        service,
        path,
        { method: 'GET', headers, signal: late.signal },
        (reply) => reply,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  /** A GET, or a POST if there is a body. A refusal is thrown as the service's own problem. */
  async request<T>(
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

  /** Calls the services concurrently, and returns their replies in the order of `services`. */
  requestEach<T>(services: string[], path: string, body?: object): Promise<T[]> {
    return Promise.all(services.map((service) => this.request<T>(service, path, body)));
  }

  private async send<Reply extends { status: number }>(
    service: string,
    path: string,
    request: ServiceRequest & { signal: AbortSignal },
    read: (reply: Response) => Reply | Promise<Reply>,
  ): Promise<Reply> {
    const url = this.urls.get(service);
    if (url === undefined) throw Problem.notFound(`such service; there are ${this.names.join(', ')}`);
    // Not a 404, which a caller would take as a final answer.
    if (url === null) throw Problem.unavailable(`The ${service} service is starting`);
    let answer: Reply;
    try {
      const headers = { ...request.headers, authorization: `Bearer ${this.internalKey}` };
      answer = await read(await fetch(url + path, { ...request, headers }));
    } catch {
      throw Problem.unavailable(`The ${service} service did not answer`);
    }
    // Passed on, this would blame the caller's key.
    if (answer.status === 401)
      throw Problem.unavailable(`The ${service} service has another SANAD_INTERNAL_KEY`);
    return answer;
  }
}
