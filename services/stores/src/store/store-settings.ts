import type { Automation, Instant, StockOwner, Store } from '@sanad/contracts';
import { Problem, refuseChange, reviseSettings, type SettingsChanges, type Versioned } from '@sanad/http';
import { RIYADH } from '@sanad/time';
import { refreshResumed, writesResumed } from './pauses';
import type { ChangeStore } from './store-requests';
import { type StoreChanges, type StoreRow, toStore } from './store.entity';
import { automationOf, switched } from './switches';

export type StoreView = Versioned<Store>;

/** Flat, so that each switch is kept or reset by itself. */
interface StoreSettings extends Automation {
  name: string;
  timezone: string;
  stock_owner: StockOwner;
  writes_paused: boolean;
  test_store: boolean;
}

const ALL_OFF: Automation = { fulfillment: false, status: false, pickup: false, stock: false };

export const showStore = (row: StoreRow): StoreView => ({ ...toStore(row), version: row.settings_version });

export const settingsOf = ({
  name,
  timezone,
  stock_owner,
  writes_paused,
  test_store,
  automation_since,
}: StoreRow): StoreSettings => ({
  name,
  timezone,
  stock_owner,
  writes_paused,
  test_store,
  ...automationOf(automation_since),
});

export function changesTo(row: StoreRow, body: Readonly<ChangeStore>, now: Instant): StoreChanges {
  refuseChange('id', row.id, body.id);
  const switches: SettingsChanges<Automation> | undefined =
    body.automation === null ? ALL_OFF : body.automation;
  const { settings } = reviseSettings<StoreSettings>({
    subject: `Store ${row.id}`,
    current: { ...settingsOf(row), version: row.settings_version },
    defaults: {
      name: row.id,
      timezone: RIYADH,
      stock_owner: 'salla',
      writes_paused: false,
      test_store: false,
      ...ALL_OFF,
    },
    changes: { ...body, ...switches },
  });
  if (body.refresh_paused && row.refresh_pause === null)
    throw Problem.invalidField('refresh_paused', 'can only be false: it is a restore that sets it');
  const { name, timezone, stock_owner, writes_paused, test_store } = settings;
  const resumed =
    row.restored && body.writes_paused !== undefined && !writes_paused ? writesResumed(row, now) : {};
  const automation_since = switched(resumed.automation_since ?? row.automation_since, settings, now);
  // Pushing starts only when the ledger takes over.
  if (stock_owner !== row.stock_owner) automation_since.stock &&= now;
  return {
    ...resumed,
    ...(body.refresh_paused === false && refreshResumed(row, body.token_unspent === true, now)),
    name,
    timezone,
    stock_owner,
    automation_since,
    writes_paused,
    test_store,
  };
}
