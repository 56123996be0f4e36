import { Problem } from '@sanad/http';

const TIMEOUT_MS = 30_000;

export interface ServiceReply {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** The services behind the gateway. */
export class Services {
  constructor(
    private readonly urls: Map<string, string>,
    private readonly internalKey: string,
  ) {}

  get names(): string[] {
    return [...this.urls.keys()];
  }

  async call(
    service: string,
    path: string,
    request: { method: string; headers: Record<string, string>; body?: string },
  ): Promise<ServiceReply> {
    const url = this.urls.get(service);
    if (url === undefined) throw Problem.notFound(`such service; there are ${this.names.join(', ')}`);
    let answer: ServiceReply;
    try {
      const reply = await fetch(url + path, {
        ...request,
        headers: { ...request.headers, authorization: `Bearer ${this.internalKey}` },
        signal: AbortSignal.timeout(TIMEOUT_MS),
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

  async read<T>(service: string, path: string): Promise<T> {
    const { status, body } = await this.call(service, path, { method: 'GET', headers: {} });
    const json: unknown = JSON.parse(body.toString());
    if (status !== 200) throw Problem.unavailable((json as { detail: string }).detail);
    return json as T;
  }
}
