import { reviseSettings, type SettingsChanges, type Versioned } from '@sanad/http';
import type { EntityManager } from 'typeorm';

/** Serializes saves of one of a store's settings, even before it has a row. */
export async function lockSettings(manager: EntityManager, storeId: string, name: string): Promise<void> {
  await manager.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
    `settings ${storeId} ${name}`,
  ]);
}

/** The one store for policies: a store's settings for one feature. Version 0 means the defaults. */
export class Policy<Terms extends object> {
  constructor(
    private readonly name: string,
    private readonly defaults: Terms,
  ) {}

  async read(manager: EntityManager, storeId: string): Promise<Versioned<Terms>> {
    return (await this.readMany(manager, [storeId]))(storeId);
  }

  /** Reads several stores' policies at once, and gives a function that looks one up. */
  async readMany(manager: EntityManager, storeIds: string[]): Promise<(storeId: string) => Versioned<Terms>> {
    const rows = await manager.query<{ store_id: string; version: number; terms: Terms }[]>(
      'SELECT store_id, version, terms FROM policies WHERE store_id = ANY ($1) AND name = $2',
      [[...new Set(storeIds)], this.name],
    );
    const stored = new Map(rows.map((row) => [row.store_id, row]));
    return (storeId) => ({
      version: stored.get(storeId)?.version ?? 0,
      ...this.defaults,
      ...stored.get(storeId)?.terms,
    });
  }

  /** `check` throws if the resulting policy is invalid. */
  async update(
    manager: EntityManager,
    storeId: string,
    changes: SettingsChanges<Terms>,
    check?: (terms: Terms, before: Terms) => void,
  ): Promise<Versioned<Terms>> {
    await lockSettings(manager, storeId, this.name);
    const current = await this.read(manager, storeId);
    const { settings, version, isChanged } = reviseSettings({
      subject: `The ${this.name} policy`,
      current,
      defaults: this.defaults,
      changes,
    });
    if (!isChanged) return current;
    check?.(settings, current);
    await manager.query(
      `INSERT INTO policies VALUES ($1, $2, $3, $4)
       ON CONFLICT (store_id, name) DO UPDATE SET version = $3, terms = $4`,
      [storeId, this.name, version, JSON.stringify(settings)],
    );
    return { version, ...settings };
  }
}
