import { type FieldError, Problem } from './problem';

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

interface Asking {
  headers?: Record<string, string>;
  timeoutMs?: number;
}

/** Calls to Sanad's own services. */
export class Services {
  constructor(
    /** Null for one in this process that has yet to listen. */
    private readonly urls: Map<string, string | null>,
    private readonly internalKey: string,
  ) {}

  get names(): string[] {
    return [...this.urls.keys()];
  }

  async call(
    service: string,
    path: string,
    request: { method: string; headers: Record<string, string>; body?: string | Buffer<ArrayBuffer> },
    timeoutMs = TIMEOUT_MS,
  ): Promise<ServiceReply> {
    const url = this.urls.get(service);
    if (url === undefined) throw Problem.notFound(`such service; there are ${this.names.join(', ')}`);
    // Not a 404, which a caller would take for that service's last word.
    if (url === null) throw Problem.unavailable(`The ${service} service is starting`);
    let answer: ServiceReply;
    try {
      const reply = await fetch(url + path, {
        ...request,
        headers: { ...request.headers, authorization: `Bearer ${this.internalKey}` },
        signal: AbortSignal.timeout(timeoutMs),
      });
      answer = { status: reply.status, headers: reply.headers, body: Buffer.from(await reply.arrayBuffer()) };
    } catch {
      throw Problem.unavailable(`The ${service} service did not answer`);
    }
    // Passed on, this would blame the caller's key.
    if (answer.status === 401)
      throw Problem.unavailable(`The ${service} service has another SANAD_INTERNAL_KEY`);
    return answer;
  }

  /** A GET, or a POST if the question has a body. A refusal is thrown as the service's own problem. */
  async ask<T>(
    service: string,
    path: string,
    question?: object,
    { headers, timeoutMs }: Asking = {},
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
    const { code, detail, errors } = json as { code: string; detail: string; errors?: FieldError[] };
    if (status === 500) throw new ServiceFailed(detail);
    throw status < 500 ? new Problem(status, code, detail, { errors }) : Problem.unavailable(detail);
  }

  /** Asks them all at once, and gives their answers in the order of `services`. */
  askEach<T>(services: string[], path: string, question?: object): Promise<T[]> {
    return Promise.all(services.map((service) => this.ask<T>(service, path, question)));
  }
}
