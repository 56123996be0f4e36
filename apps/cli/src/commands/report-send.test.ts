import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectToStore } from '../api/connect';
import { importReport } from './report-send';

jest.mock('../api/connect');

const folder = mkdtempSync(join(tmpdir(), 'report-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  jest.restoreAllMocks();
  process.exitCode = undefined;
});

const STATES = { PU: ['accepted', null], LATE: ['quarantined', 'it is in the future'] };

function anImport(codes, { carriers = ['smsa'], failsAtCall = Infinity, ...options } = {}) {
  const file = join(folder, 'report.csv');
  writeFileSync(file, `waybill,code,time\n${codes.map((code) => `1,${code},2026-04-03 9:00\n`).join('')}`);
  const bodies = [];
  const api = { all: async () => carriers.map((id) => ({ id, timezone: 'Asia/Riyadh' })), call: jest.fn() };
  connectToStore.mockResolvedValue({ api, store: { id: '1' } });
  api.call.mockImplementation(async (_route, { body }) => {
    if (bodies.push(body) === failsAtCall) throw new Error('Nothing answered');
    const states = body.observations.map(({ type }) => STATES[type] ?? ['ignored', 'unknown code']);
    return { data: states.map(([state, reason]) => ({ outcome: 'recorded', state, reason })) };
  });
  const [log, progress] = ['log', 'error'].map((name) => jest.spyOn(console, name).mockImplementation());
  return { done: importReport(file, { carrier: carriers[0], ...options }), bodies, log, progress };
}

describe('importing a report', () => {
  it('sends it in batches, and sums up the answers', async () => {
    const { done, bodies, log, progress } = anImport([...Array(500).fill('PU'), 'LATE', 'ZZ', 'ZZ']);
    await done;
    expect(bodies.map(({ carrier, observations }) => [carrier, observations.length])).toEqual([
      ['smsa', 500],
      ['smsa', 3],
    ]);
    expect(log.mock.calls.flatMap(([text]) => text.split('\n'))).toEqual([
      'Read waybill from "waybill", code from "code", scan time from "time".',
      '503 recorded, 0 repeated, 0 in conflict.',
      '500 accepted, 1 quarantined, 0 waiting for their shipment, 2 ignored.',
      'Unknown status codes: ZZ (2).',
      'Row 502: quarantined: it is in the future',
    ]);
    expect(progress).toHaveBeenLastCalledWith(expect.stringMatching(/#\] 100% {2}503 of 503/));
    expect(process.exitCode).toBeUndefined();
  });

  it('fails if no code is known, and shows no progress with --json', async () => {
    const { done, log, progress } = anImport(['ZZ'], { json: true });
    await done;
    expect(JSON.parse(log.mock.calls[0][0]).unknown_codes).toEqual([{ code: 'ZZ', count: 1 }]);
    expect([process.exitCode, progress.mock.calls]).toEqual([1, []]);
  });

  it('says how far it got', () =>
    expect(anImport(Array(600).fill('PU'), { failsAtCall: 2 }).done).rejects.toThrow(
      '500 of 600 were sent, up to row 501. It is safe to run this again',
    ));

  it.each([
    [[...Array(600).fill('PU'), ''], {}, /Row 602: the status is blank/],
    [['PU'], { carrier: undefined }, /--carrier. The store has smsa/],
    [['PU'], { carrier: 'none' }, /--timezone/],
    [['PU'], { carrier: 'dhl' }, /no carrier "dhl"/],
    [['PU'], { carriers: [] }, /--timezone/],
  ])('sends nothing in case %#', async (codes, options, cause) => {
    const { done, bodies } = anImport(codes, options);
    await expect(done).rejects.toThrow(cause);
    expect(bodies).toEqual([]);
  });
});
