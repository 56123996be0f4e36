import type { ReleasedSchema } from '@sanad/contracts';
import { messageOf } from '@sanad/telemetry';

const TIMEOUT_MS = 10_000;

/** The two calls that Sanad makes to a Confluent-compatible schema registry. */
export class OutsideRegistry {
  private readonly base: string;
  private readonly headers: Record<string, string> = {
    'content-type': 'application/vnd.schemaregistry.v1+json',
  };

  constructor(url: string) {
    const { origin, pathname, username, password } = new URL(url);
    this.base = origin + pathname.replace(/\/$/, '');
    if (username) {
      const login = decodeURIComponent(`${username}:${password}`);
      this.headers.authorization = `Basic ${Buffer.from(login).toString('base64')}`;
    }
  }

  async register({ subject, text }: ReleasedSchema): Promise<number> {
    const { id } = await this.call(`/subjects/${subject}/versions`, JSON.stringify({ schema: text }));
    if (typeof id !== 'number')
      throw new Error(`The schema registry at ${this.base} gave no id for ${subject}`);
    return id;
  }

  async schemaText(id: number): Promise<string> {
    const { schema } = await this.call(`/schemas/ids/${id}`);
    if (typeof schema !== 'string') throw new Error(`The schema registry at ${this.base} gave no schema`);
    return schema;
  }

  private async call(path: string, body?: string): Promise<Record<string, unknown>> {
    try {
      const method = body ? 'POST' : 'GET';
      const reply = await fetch(this.base + path, {
        method,
        body,
        headers: this.headers,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${reply.status} ${text.slice(0, 200)}`);
      return JSON.parse(text) as Record<string, unknown>;
    } catch (error) {
      throw new Error(`The schema registry at ${this.base} failed on ${path}: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }
}
