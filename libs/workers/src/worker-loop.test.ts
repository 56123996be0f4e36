import { Activity } from './activity';
import { WorkerLoop } from './worker-loop';

let loop, activity, steps;

beforeEach(() => {
  jest.useFakeTimers();
  [activity, steps] = [new Activity(), []];
  const step = async () => void steps.push(performance.now());
  loop = new WorkerLoop('job', step, { pollMs: 500, activity }, {});
});
afterEach(() => loop.stop().then(() => jest.useRealTimers()));

async function stepsIn(ms) {
  const before = steps.length;
  await jest.advanceTimersByTimeAsync(ms);
  return steps.length - before;
}

it('polls ever less often in a quiet service, down to once in ten seconds', async () => {
  expect(await stepsIn(5_000)).toBe(10);
  await stepsIn(200_000);
  for (const [at, time] of steps.slice(1).entries())
    expect(time - steps[at]).toBeLessThanOrEqual(Math.max(500, steps[at] / 10) + 1);
  expect(await stepsIn(100_000)).toBe(10);
});

it('is back at its pace once the service changes something', async () => {
  await stepsIn(200_000);
  activity.notify();
  expect([await stepsIn(500), await stepsIn(4_500)]).toEqual([1, 9]);
});

it('steps at once when it is woken from a long rest', async () => {
  await stepsIn(200_000);
  loop.wake();
  expect(await stepsIn(0)).toBe(1);
});
