import type { Store } from '@sanad/contracts';
import { RIYADH } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import type { CarrierTerms } from '../model/carrier';
import { DEFAULT_POLICY, type ShippingPolicy } from '../model/policy';
import { withPresetCodes } from '../model/presets';

/** What shipments needs of a store, which the stores service owns, with the store's policy and carriers. */
export interface StoreCopy {
  id: string;
  /** Zero until the store's record has arrived. */
  version: number;
  timezone: string;
  connected_at: Date | null;
  can_call: boolean;
  /** Null while the `pickup` switch is off. */
  pickups_since: Date | null;
  /** When Salla last refused a write for want of its scope. */
  scope_refused_at: Date | null;
  policy: ShippingPolicy;
  policy_version: number;
  carriers: Map<string, CarrierTerms & { has_secret: boolean }>;
}

type Row = Omit<StoreCopy, 'policy' | 'carriers'> & {
  policy: ShippingPolicy | null;
  carriers: [string, CarrierTerms, boolean][];
};

export const canCall = ({ connection }: Store): boolean =>
  connection?.state === 'connected' || connection?.state === 'trial';

export async function readStoreCopy(manager: EntityManager, id: string): Promise<StoreCopy> {
  const [row] = await manager.query<Row[]>(
    `SELECT *, ARRAY(SELECT json_build_array(id, terms, sealed_secret IS NOT NULL) FROM carriers WHERE store_id = $1) AS carriers
     FROM store_copies WHERE id = $1`,
    [id],
  );
  const unreported = { connected_at: null, can_call: false, pickups_since: null, scope_refused_at: null };
  return {
    ...(row ?? { id, version: 0, policy_version: 0, timezone: RIYADH, ...unreported }),
    policy: { ...DEFAULT_POLICY, ...row?.policy },
    carriers: new Map(
      row?.carriers.map(([name, terms, has_secret]) => [name, { ...withPresetCodes(terms), has_secret }]),
    ),
  };
}

/** Whoever changes anything of a store's holds this. Take several in the order of their ids. */
export async function lockStore(manager: EntityManager, id: string): Promise<StoreCopy> {
  await manager.query(`SELECT pg_advisory_xact_lock(hashtext('sanad.shipments'), hashtext($1))`, [id]);
  return readStoreCopy(manager, id);
}

/** Keeps the highest version. */
export async function copyStore(manager: EntityManager, store: Store, version: number): Promise<void> {
  const before = await lockStore(manager, store.id);
  if (version <= before.version) return;
  const since = store.automation_since?.pickup ?? null;
  await manager.query(
    `INSERT INTO store_copies (id, version, timezone, connected_at, can_call, pickups_since) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (id) DO UPDATE SET version = $2, timezone = $3, can_call = $5, pickups_since = $6`,
    [store.id, version, store.timezone, store.connected_at, canCall(store), since],
  );
  // A pickup may have overtaken the event that says the switch is on.
  if (since !== null && since !== before.pickups_since?.toISOString())
    await manager.query('UPDATE shipments SET due_at = now() WHERE store_id = $1 AND accepted_at >= $2', [
      store.id,
      since,
    ]);
}

export async function savePolicy(
  manager: EntityManager,
  storeId: string,
  policy: ShippingPolicy,
  version: number,
): Promise<void> {
  await manager.query('UPDATE store_copies SET policy = $2, policy_version = $3 WHERE id = $1', [
    storeId,
    JSON.stringify(policy),
    version,
  ]);
  await deriveAllAgain(manager, storeId);
}

/** Has the store's shipments derived again, because the rules have changed. Those that Salla alone has seen arrive need not be. */
export async function deriveAllAgain(manager: EntityManager, storeId: string): Promise<void> {
  await manager.query(
    `UPDATE shipments SET due_at = now() WHERE store_id = $1 AND (status = 'label_created' OR id IN (
       SELECT shipment_id FROM subjects JOIN observations USING (store_id, subject) WHERE store_id = $1
     ))`,
    [storeId],
  );
}

export const markScopeRefused = (manager: EntityManager, storeId: string): Promise<unknown> =>
  manager.query('UPDATE store_copies SET scope_refused_at = now() WHERE id = $1', [storeId]);
