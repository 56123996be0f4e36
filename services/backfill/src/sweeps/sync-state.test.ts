import { syncStateOf } from './sync-state';

const [SWEEP_MS, NOW] = [100, 1_000];
const PROVEN = { state: 'completed', paused: false };

it.each([
  ['in_sync', {}, PROVEN],
  ['in_sync', { swept_through: new Date(700) }, PROVEN],
  ['behind', { swept_through: new Date(699) }, PROVEN],
  ['unreadable', { unavailable: 'It has no token' }, PROVEN],
  ['reading_history', {}, { state: 'running', paused: false }],
  ['unproven', {}, { state: 'running', paused: true }],
  ['unproven', {}, { state: 'incomplete', paused: false }],
  ['unproven', {}, null],
  ['unproven', { owes_relist: true }, PROVEN],
])('is %s with %j and the history %j', (state, changes, history) => {
  const store = { unavailable: null, swept_through: new Date(NOW), owes_relist: false, ...changes };
  expect(syncStateOf(store, history, SWEEP_MS, NOW)).toBe(state);
});
