import {
  type Call,
  type Fault,
  Random,
  type SallaSimulator,
  type SimulatedStore,
} from '@sanad/salla-simulator';
import { setTimeout } from 'node:timers/promises';
import { deal } from './deal';
import { LEASE_MS, type Rig, SALLA_TIMEOUT_MS } from './rig';
import type { Tally } from './tally';

/** Each kind of blow is dealt once in this time. */
const ROUND_MS = 40_000;
const PAST_A_LEASE_MS = 2.5 * LEASE_MS;

const SHARES = { commits: 0.01, reads: 0.06, writes: 0.35 };
const WEBHOOK_MISHAPS = { dropped: 0.15, repeated: 0.2, delayed: 0.35 };
const CALL_FAULTS = [
  'rate_limited',
  'server_error',
  'html_page',
  'hang',
  'cut_off',
  'reply_lost',
  'late',
] as const;

/** A webhook's commit is one statement, with no COMMIT of its own. */
const COMMITS = ['COMMIT', 'INSERT INTO deliveries'];

type Blow = [name: string, strike: (random: Random) => unknown];

const isWrite = ({ method, path }: Call): boolean => method !== 'GET' && !path.startsWith('/oauth2');

function signal(server: { process: { pid: number | undefined } } | undefined, name: NodeJS.Signals): void {
  const pid = server?.process.pid;
  try {
    if (pid) process.kill(pid, name);
  } catch {
    // It has yet to come back from the last blow.
  }
}

/** Deals a run's faults: a blow every few seconds, and a steady share of bad commits, calls and webhooks. */
export class Tormentor {
  /** Each springs once, at the first call to Salla that it takes. */
  private traps: ((call: Call) => boolean)[] = [];
  private readonly pauses: Promise<void>[] = [];
  private readonly draws = new Map<string, Random>();

  constructor(
    private readonly seed: number,
    private readonly rig: Rig,
    private readonly simulator: SallaSimulator,
    private readonly stores: SimulatedStore[],
    private readonly faults: Tally,
  ) {}

  async torment(forMs: number): Promise<void> {
    const { rig, simulator, seed } = this;
    const { line } = rig;
    if (line) line.snips = (chunk) => this.snip(chunk);
    simulator.beforeCall = (call) => this.meet(call);
    Object.assign(simulator.webhooks.mishaps, WEBHOOK_MISHAPS);

    const deck = this.blows();
    const everyMs = ROUND_MS / deck.length;
    const blows = deal(deck, Math.round(forMs / everyMs), new Random(`${seed} blows`));
    const striking = blows.map(async ([name, strike], at) => {
      const random = new Random(`${seed} blow ${at}`);
      await setTimeout((at + 0.25) * everyMs + random.below(everyMs / 2));
      if (name) this.faults.add(name);
      await strike(random);
    });
    await Promise.all([setTimeout(forMs), ...striking]);

    if (line) line.snips = () => undefined;
    // Writes that the blows have held up still meet their faults. There are only so many.
    simulator.beforeCall = (call) => (isWrite(call) ? this.meet(call) : undefined);
    this.traps = [];
    Object.assign(simulator.webhooks.mishaps, { dropped: 0, repeated: 0, delayed: 0 });
    await Promise.all(this.pauses);
  }

  private blows(): Blow[] {
    const { rig } = this;
    const isPreflight = ({ path, query }: Call): boolean => path === '/transactions' && 'order_id' in query;
    const stall = (random: Random): void =>
      void this.pauses.push(random.pick(rig.running('orders')).pause(2 * PAST_A_LEASE_MS));
    const onKafka: Blow[] = [
      ['Kafka killed', () => signal(rig.kafka, 'SIGKILL')],
      ['process killed', (random) => random.pick(rig.instances).kill()],
      ['', (random) => this.trap('holder paused', isPreflight, () => stall(random))],
      ['', (random) => this.trap('holder paused', isPreflight, () => stall(random))],
    ];
    return [
      ['process killed', (random) => random.pick(rig.instances).kill()],
      ['process paused', (random) => random.pick(rig.instances).pause(PAST_A_LEASE_MS)],
      // An immediate shutdown, which leaves a crash recovery to the next start.
      ['PostgreSQL crashed', () => signal(rig.postgres, 'SIGQUIT')],
      ['connections cut', (random) => this.cutLine(500 + random.below(1_500))],
      ['tokens expired', (random) => random.pick(this.stores).installation.expireAccessTokens()],
      [
        '',
        (random) =>
          this.trap('killed in mid-write', isWrite, () =>
            random.pick(rig.running(random.pick(['stores', 'orders']))).kill(),
          ),
      ],
      ...(rig.kafka ? onKafka : []),
    ];
  }

  private trap(name: string, takes: (call: Call) => boolean, spring: () => void): void {
    this.traps.push((call) => {
      if (!takes(call)) return false;
      this.faults.add(name);
      spring();
      return true;
    });
  }

  private async cutLine(ms: number): Promise<void> {
    this.rig.line?.cut();
    await setTimeout(ms);
    this.rig.line?.restore();
  }

  /** A stream for each subject, so that how often one thing is read does not decide what another meets. */
  private drawsFor(subject: string): Random {
    const random = this.draws.get(subject) ?? new Random(`${this.seed} ${subject}`);
    this.draws.set(subject, random);
    return random;
  }

  private snip(chunk: Buffer): 'before' | 'after' | undefined {
    const commit = COMMITS.find((words) => chunk.subarray(0, 200).includes(words));
    const random = this.drawsFor(commit ?? '');
    if (!commit || !random.chance(commit === 'COMMIT' ? SHARES.commits : 5 * SHARES.commits))
      return undefined;
    const when = random.pick(['before', 'after'] as const);
    this.faults.add(`connection cut ${when} a commit`);
    return when;
  }

  private async meet(call: Call): Promise<Fault | undefined> {
    const sprung = this.traps.find((trap) => trap(call));
    this.traps = this.traps.filter((trap) => trap !== sprung);
    const random = this.drawsFor(`${call.storeId} ${call.method} ${call.path}`);
    const isRead = call.method === 'GET';
    if (sprung || !random.chance(isRead ? SHARES.reads : SHARES.writes)) return undefined;
    const fault = random.pick(CALL_FAULTS);
    this.faults.add(`${isRead ? 'read' : 'write'} ${fault}`);
    // It is applied after Sanad has stopped waiting for it.
    return fault === 'late' ? setTimeout(1.25 * SALLA_TIMEOUT_MS, undefined) : fault;
  }
}
