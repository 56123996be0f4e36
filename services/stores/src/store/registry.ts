import { type Store, type StoreEvent, storeEvents } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { type Cause, type FindingUpdate, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { isDeepStrictEqual } from 'node:util';
import { pausesOf } from './pauses';
import { settingsOf, showStore, type StoreView } from './store-settings';
import { type StoreChanges, StoreRow, toStore } from './store.entity';

/** The one way to change a store: lock it, decide, and publish whatever others can see of the change. */
export async function reviseStore(
  work: UnitOfWork,
  id: string,
  cause: Cause,
  decide: (store: StoreRow) => StoreChanges | Promise<StoreChanges>,
): Promise<StoreView> {
  const before = await work.manager.findOne(StoreRow, { where: { id }, lock: { mode: 'pessimistic_write' } });
  if (!before) throw Problem.of('store_not_found', { store: id });
  const changes = await decide(before);
  const after = Object.assign(new StoreRow(), before, changes);
  const store = toStore(after);
  const isChanged = before.version === 0 || !isDeepStrictEqual(toStore(before), store);
  const version = before.version + Number(isChanged);
  // A form that was read before a restore must not resume the store after it.
  const [formBefore, formAfter] = [before, after].map((row) => [settingsOf(row), row.restored]);
  if (before.version > 0 && !isDeepStrictEqual(formBefore, formAfter)) after.settings_version++;
  await work.manager.update(StoreRow, id, { ...changes, version, settings_version: after.settings_version });
  if (isChanged) publishStore(work, { store, aggregate_version: version, republished: null }, cause);
  await reviseFindings(work, id, [...findingsOf(after), ...pausesOf(after)], cause);
  return showStore(after);
}

export function publishStore(
  work: UnitOfWork,
  change: Pick<StoreEvent, 'aggregate_version' | 'republished'> & { store: Store },
  cause: Cause,
): void {
  const type = change.aggregate_version === 1 ? 'store.connected' : 'store.updated';
  const about = { store_id: change.store.id, occurred_at: work.now, epoch: work.restores.epoch };
  work.publish(storeEvents, { type, ...about, ...change }, cause);
}

function findingsOf(store: StoreRow): FindingUpdate[] {
  const subject = `store:${store.id}`;
  const scopes = [...new Set(Object.values(store.missing_scopes).map(({ scope }) => scope))].sort();
  return [
    { kind: 'store_access', subject, severity: 'serious', detail: store.reason },
    {
      kind: 'missing_scope',
      subject,
      severity: 'warning',
      detail:
        scopes.length > 0 ? `The app lacks ${scopes.join(', ')}. Only the work that needs it waits` : null,
    },
  ];
}
