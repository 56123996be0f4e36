import type { EntityManager } from 'typeorm';

export type Versioned<Terms> = Terms & { version: number };

/** A store's terms for one feature. Version 0 is the default. */
export class Policy<Terms extends object> {
  constructor(
    private readonly name: string,
    private readonly defaults: Terms,
  ) {}

  async read(manager: EntityManager, storeId: string): Promise<Versioned<Terms>> {
    const [held] = await manager.query<{ version: number; terms: Terms }[]>(
      'SELECT version, terms FROM policies WHERE store_id = $1 AND name = $2',
      [storeId, this.name],
    );
    return { version: held?.version ?? 0, ...this.defaults, ...held?.terms };
  }

  /** What is left out goes back to its default. */
  async replace(manager: EntityManager, storeId: string, terms: Partial<Terms>): Promise<Versioned<Terms>> {
    await manager.query(
      `INSERT INTO policies VALUES ($1, $2, 1, $3)
       ON CONFLICT (store_id, name) DO UPDATE SET version = policies.version + 1, terms = $3`,
      [storeId, this.name, JSON.stringify(terms)],
    );
    return this.read(manager, storeId);
  }
}
