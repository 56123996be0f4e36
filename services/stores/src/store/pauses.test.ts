import { pausedFor, restoreDismissed, writesResumed } from './pauses';

const at = (hour) => new Date(Date.UTC(2026, 0, 31, hour)).toISOString();
const restore = (state, from, until) => ({ state, from: at(from), until: at(until) });
const WORKING = {
  state: 'connected',
  restored: null,
  writes_paused: false,
  refresh_pause: null,
  refresh_due_at: new Date(at(5)),
  automation_since: { fulfillment: at(0), stock: at(0) },
  before_restore: null,
  unconfirmed_since: null,
  sealed_tokens: null,
  upkeep_at: null,
};
const paused = (store, ...restores) =>
  restores.reduce((row, lost) => ({ ...row, ...pausedFor(row, lost) }), store);
const dismissed = (store, hour) => ({ ...store, ...restoreDismissed(store, at(hour)) });

it('puts a store back as it was before two failovers in a row', () => {
  const store = paused(WORKING, restore('suspected', 1, 2), restore('suspected', 3, 6));
  expect(store).toMatchObject({ writes_paused: true, refresh_pause: 'doubted' });
  expect(dismissed(store, 1)).toEqual(WORKING);
});

it('keeps the pauses of a real restore when a later failover is dismissed', () => {
  const restored = paused(WORKING, restore('declared', 1, 2));
  expect(dismissed(paused(restored, restore('suspected', 3, 6)), 3)).toEqual(restored);
  expect(dismissed(restored, 3)).toEqual(restored);
});

it('does not undo a switch that a person has turned off meanwhile, nor a resume', () => {
  const store = paused(WORKING, restore('suspected', 1, 2));
  const switchedOff = { ...store, automation_since: { ...store.automation_since, fulfillment: null } };
  expect(dismissed(switchedOff, 1).automation_since.fulfillment).toBeNull();
  const resumed = { ...store, ...writesResumed(store, at(3)) };
  expect(dismissed(resumed, 1).automation_since).toEqual({ fulfillment: at(2), stock: at(3) });
});

it('has an uninstalled store reviewed too, since it may have been erased', () => {
  expect(paused({ ...WORKING, state: 'uninstalled' }, restore('declared', 1, 2))).toMatchObject({
    writes_paused: false,
    unconfirmed_since: new Date(at(2)),
  });
});
