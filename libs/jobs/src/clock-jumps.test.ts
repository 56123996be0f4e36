import { ClockJumps, SETTLING_MS } from './clock-jumps';

const HOURS = 3 * 3_600_000;

function started() {
  const clock = new ClockJumps();
  clock.observe(1e12, 0);
  return { clock, at: (steadyMs, errorMs) => clock.observe(1e12 + steadyMs + errorMs, steadyMs) };
}

it('takes neither a long pause nor a few seconds for a jump', () => {
  const { clock, at } = started();
  expect([at(HOURS, 0), at(HOURS + 1, 5_000), clock.isUnsettled(HOURS + 1)]).toEqual([null, null, false]);
});

it.each([HOURS, -HOURS])('is unsettled from a jump of %i until it is undone', (ms) => {
  const { clock, at } = started();
  expect([at(1_000, ms), clock.isUnsettled(10_000)]).toEqual([{ ms, isCorrection: false }, true]);
  expect([at(11_000, 0), clock.isUnsettled(11_000)]).toEqual([{ ms: -ms, isCorrection: true }, false]);
});

it('accepts a time that lasts, and still knows its later correction', () => {
  const { clock, at } = started();
  at(1_000, HOURS);
  expect(clock.isUnsettled(1_000 + SETTLING_MS)).toBe(false);
  expect(at(10 * SETTLING_MS, 0)).toEqual({ ms: -HOURS, isCorrection: true });
});
