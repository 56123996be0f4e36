import { detectRestores } from './detect-restores';

const at = (hour) => new Date(Date.UTC(2026, 0, 31, hour));
const during = (from, until) => ({ from: at(from).toISOString(), until: at(until).toISOString() });
const FIRST = { server: 'a', timeline: '00000001' };

const detect = ({ server = {}, ...more } = {}) =>
  detectRestores({
    before: { ...FIRST, noted_at: at(1) },
    server: { ...FIRST, started_at: at(8), replayed_until: null, ...server },
    lastPublishedAt: at(2),
    now: at(10),
    ...more,
  });
const RECOVERED = { timeline: '00000002', replayed_until: at(3) };

it('takes neither a restart nor a first start for a restore', () => {
  expect([detect(), detect({ before: undefined, server: RECOVERED })]).toEqual([[], []]);
});

it.each([
  ['the last commit that was replayed', RECOVERED, 3],
  ['its last record, once PostgreSQL has forgotten that', { ...RECOVERED, replayed_until: null }, 2],
  [
    'its last record, in a dump that went into a server which was once promoted',
    { ...RECOVERED, server: 'b' },
    2,
  ],
])('suspects a loss from %s', (_name, server, from) => {
  expect(detect({ server })).toEqual([{ ...during(from, 10), state: 'suspected' }]);
});

it("takes the operator's lost time in place of its own, once", () => {
  const declared = during(3, 9);
  const restores = detect({ server: RECOVERED, declared });
  expect(restores).toEqual([{ ...declared, state: 'declared' }]);
  expect(detect({ declared, lastKnown: restores[0] })).toEqual([]);
});

it('does not let a lost time that is left over from an earlier restore hide a new one', () => {
  const declared = during(3, 5);
  const suspected = { ...during(3, 10), state: 'suspected' };
  expect(detect({ server: RECOVERED, declared }).at(-1)).toEqual(suspected);
  expect(detect({ server: RECOVERED, declared, lastKnown: { ...declared, state: 'declared' } })).toEqual([
    suspected,
  ]);
});
