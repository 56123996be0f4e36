import { afterWalk } from './sweep-outcome';

/** Walk n starts at time n. Gives how far the sweeps have got, and whether the whole list is owed. */
function after(walks, isProven = true) {
  const start = { swept_through: new Date(0), second_looks: 0, surplus: false, owes_relist: false };
  const { swept_through, owes_relist } = walks.reduce(
    (sweepState, walk, n) =>
      afterWalk(
        sweepState,
        { end: walk.replace('+', ''), surplus: walk.endsWith('+'), startedAt: new Date(n + 1) },
        isProven,
      ),
    start,
  );
  return [swept_through.getTime(), owes_relist];
}

it.each([
  [['reached'], 1, false],
  [['jumbled', 'jumbled'], 0, false],
  [['jumbled', 'reached'], 2, false],
  [['jumbled', 'jumbled', 'jumbled'], 3, true],
  [['too_long', 'reached'], 2, true],
  [['reached+', 'reached', 'reached+'], 3, false],
  [['reached+', 'reached+'], 2, true],
])('after %j has swept through %i, and owes the whole list: %s', (walks, through, owes) => {
  expect(after(walks)).toEqual([through, owes]);
});

it('lets a surplus stand while the history is not proven', () => {
  expect(after(['reached+', 'reached+'], false)).toEqual([2, false]);
});
