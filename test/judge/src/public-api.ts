import { setTimeout } from 'node:timers/promises';

const AT_ONCE = 6;

/** Reads Sanad's API with one key. */
export class PublicApi {
  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  fetch(path: string): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}` };
    return fetch(this.url + path, { headers, signal: AbortSignal.timeout(30_000) });
  }

  /** A 503 is Sanad's way to say "ask again", as it may on a machine that is overloaded. */
  async get<Body>(path: string, tries = 5): Promise<Body> {
    const reply = await this.fetch(path);
    if (reply.status === 503 && tries > 1) return setTimeout(1_000).then(() => this.get(path, tries - 1));
    if (!reply.ok) throw new Error(`GET ${path} gave ${reply.status}: ${await reply.text()}`);
    return (await reply.json()) as Body;
  }

  /** Every page of a list, or of the feed. */
  async all<Item>(path: string, query = ''): Promise<Item[]> {
    const items: Item[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: { data: Item[]; next_cursor: string | null } = await this.get(
        `${path}?limit=200&cursor=${cursor}&${query}`,
      );
      items.push(...page.data);
      cursor = page.data.length > 0 ? page.next_cursor : null;
    }
    return items;
  }
}

export async function readEach<Key, Value>(
  keys: Key[],
  read: (key: Key) => Promise<Value>,
): Promise<Map<Key, Value>> {
  const [values, left] = [new Map<Key, Value>(), keys.values()];
  const reader = async (): Promise<void> => {
    for (const key of left) values.set(key, await read(key));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, reader));
  return values;
}
