import { SpanKind } from '@opentelemetry/api';
import { Gauges, meter, startSpan, traceparentOf } from '@sanad/telemetry';
import { startTelemetry } from './start-telemetry';

let telemetry, gauges;
beforeAll(() => void (telemetry = startTelemetry('sanad', false)));
afterAll(() => telemetry.stop());
afterEach(() => {
  gauges?.stop();
  jest.useRealTimers();
});

async function scrape(name) {
  const text = await new Promise<string>((end) => telemetry.serveMetrics({}, { writeHead: () => ({ end }) }));
  return text.split('\n').filter((line) => line.startsWith(name));
}

const queueOf = (read) => (gauges = new Gauges({ sanad_queue: 'A queue' }, read));

it('gives trace ids with no exporter, and records no span', () => {
  const span = startSpan('a request', SpanKind.SERVER, undefined, {});
  expect(span.isRecording()).toBe(false);
  expect(traceparentOf(span)).toMatch(/^00-[\da-f]{32}-[\da-f]{16}-00$/);
});

it('leaves out a gauge that has gone, or that could not be read', async () => {
  queueOf(
    jest
      .fn()
      .mockResolvedValueOnce([
        { store: '1', sanad_queue: '3' },
        { store: '2', sanad_queue: 4 },
      ])
      .mockResolvedValueOnce([
        { store: '1', sanad_queue: '3' },
        { store: '2', sanad_queue: null },
      ])
      .mockRejectedValueOnce(new Error('The database is down'))
      .mockResolvedValueOnce([{ store: '1', sanad_queue: 0 }]),
  );
  expect(await scrape('sanad_queue')).toEqual(['sanad_queue{store="1"} 3', 'sanad_queue{store="2"} 4']);
  expect(await scrape('sanad_queue')).toEqual(['sanad_queue{store="1"} 3']);
  expect(await scrape('sanad_queue')).toEqual([]);
  expect(await scrape('sanad_queue')).toEqual(['sanad_queue{store="1"} 0']);
});

it('gives every gauge to scrapes that overlap, and reads once more for all that waited', async () => {
  const late = [];
  let reads = 0;
  queueOf(async () => {
    if (++reads === 1) late.push(scrape('sanad_queue'), scrape('sanad_queue'));
    return [{ sanad_queue: reads }];
  });
  expect(await scrape('sanad_queue')).toEqual(['sanad_queue 1']);
  expect(await Promise.all(late)).toEqual([['sanad_queue 2'], ['sanad_queue 2']]);
});

it('names each of 5,000 stores', async () => {
  const stores = Array.from({ length: 5_000 }, (_, store) => ({ store, sanad_queue: 1 }));
  queueOf(async () => stores);
  const counter = meter().createCounter('sanad_things');
  for (const { store } of stores) counter.add(1, { store });
  for (const name of ['sanad_queue', 'sanad_things_total'])
    expect(await scrape(`${name}{store=`)).toHaveLength(5_000);
});

it('answers without a slow gauge, and then reuses its reading for a while', async () => {
  jest.useFakeTimers();
  const read = jest.fn(() => new Promise((resolve) => setTimeout(resolve, 9_000, [{ sanad_queue: 7 }])));
  queueOf(read);
  const scrapeAndWait = async (ms) =>
    (await Promise.all([scrape('sanad_queue'), jest.advanceTimersByTimeAsync(ms)]))[0];

  expect(await scrapeAndWait(30_000)).toEqual([]);
  expect(await scrapeAndWait(300_000)).toEqual(['sanad_queue 7']);
  expect(read).toHaveBeenCalledTimes(1);
  await scrapeAndWait(30_000);
  expect(read).toHaveBeenCalledTimes(2);
});
