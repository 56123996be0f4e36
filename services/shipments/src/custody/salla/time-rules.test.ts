import { DEFAULT_POLICY } from '../../model/policy';
import { addSallaObservation } from '../salla-facts';
import { NO_EVIDENCE } from './command';
import { checkBeforeSending, judgeReadBack, MAX_ATTEMPTS } from './time-rules';

const at = (seconds) => new Date(Date.parse('2026-03-01T09:00:00Z') + seconds * 1000).toISOString();
const SENT = { status: 'shipped', shipping_number: 'WB7', time: '2026-03-01 12:00:00', baseline: null };

const aSallaShipment = (changes) => ({
  ...{ id: '7', order_id: '1', is_read: true, stamp: at(100), is_return: false, status: 'shipped' },
  ...{ shipping_number: 'WB7', tracking_number: null, history: [], ...changes },
});
const aCommand = (changes = {}) => ({
  intent: { handover: 'picked_up', at: at(0), accepted_at: at(50) },
  ...{ created_at: new Date(at(50)), evidence: null, reply: null, sent_at: null, ...changes },
});
const aSnapshot = (observation, shows = {}) => ({
  details: { sighting: observation, shows },
  policy: DEFAULT_POLICY,
  now: at(100),
  readBackMs: 20_000,
});

function check(read, outcome = [], command = aCommand()) {
  const observations = [...outcome.map((item) => ({ is_read: false, ...item })), read].map(aSallaShipment);
  const facts = observations.reduce(
    (stored, observation) => addSallaObservation(stored, observation),
    undefined,
  );
  const { call, waitsFor, evidence } = checkBeforeSending(command, aSnapshot(observations.at(-1)), facts, []);
  return call ? JSON.parse(call.body).status : waitsFor ? 'waits' : evidence.ending;
}

it.each([
  [{}, [], 'shipped'],
  [{}, [{ status: 'created', stamp: at(98) }], 'shipped'],
  [{}, [{ status: 'received_at_final_hub', stamp: at(98) }], 'waits'],
  [{}, [{ status: 'created', stamp: at(101) }], 'waits'],
  [{}, [{ status: 'delivering', stamp: at(-3_600) }], 'shipped'],
  [{ status: 'creating' }, [], 'waits'],
  [{ status: null }, [{ status: 'shipped', stamp: at(98) }], 'waits'],
  [{ shipping_number: null }, [{ stamp: at(98) }], 'waits'],
  [{ is_return: true }, [], 'not_sent'],
])('on reading %j after hearing %j: %s', (read, outcome, expected) =>
  expect(check(read, outcome)).toBe(expected),
);

it('waits for a number for a week, and no longer', () => {
  const after = (days) =>
    check({ shipping_number: null }, [], aCommand({ created_at: new Date(at(-days * 86_400)) }));
  expect([after(6), after(8)]).toEqual(['waits', 'observed_failed']);
});

describe('a read-back', () => {
  function judged(shown, { attempts = 1, first_read_at = at(70), reply = 'unknown' } = {}) {
    const command = aCommand({ reply, evidence: { ...NO_EVIDENCE, attempts, sent: SENT, first_read_at } });
    const { verdict, evidence } = judgeReadBack(command, aSnapshot(aSallaShipment({}), { picked_up: shown }));
    return evidence.ending ?? verdict;
  }

  it('is not a match for having the same text in another zone', () => {
    const shown = (instant) => ({ text: SENT.time, instant, declaresZone: true });
    expect([judged(shown(at(0))), judged(shown(at(10_800)))]).toEqual(['confirmed', 'observed_failed']);
  });

  it('proves a time missing only the second time, only with the field, and not for ever', () => {
    expect([
      judged(null, { first_read_at: null }),
      judged(null),
      judged(undefined),
      judged(null, { attempts: MAX_ATTEMPTS }),
    ]).toEqual(['waiting', 'missing', 'overdue', 'observed_failed']);
  });
});
