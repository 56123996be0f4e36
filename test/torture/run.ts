import { followTopics, judge, type Party, type Topics, type Verdict } from '@sanad/judge';
import { Random, SallaSimulator } from '@sanad/salla-simulator';
import { messageOf } from '@sanad/telemetry';
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { keepDiaries } from './collect-evidence';
import { deal } from './deal';
import { Merchant } from './merchant';
import { Operator } from './operator';
import { type BusKind, PAGE_CACHE_MS, Rig, SECRET } from './rig';
import type { Safeguard } from './safeguards';
import { DECK } from './scenarios';
import { Tally } from './tally';
import { Tormentor } from './tormentor';

const STORES = 3;
const SCENARIOS_PER_SECOND = 2.5;
/** To settle in; and for the judge's complaints to change in, since no wait of a run's is as long. */
const TIMEOUT_MS = { whole: 240_000, unchanged: 45_000 };

export interface Plan {
  seed: number;
  bus: BusKind;
  seconds: number;
  without?: Safeguard;
}

/** One seed: its traffic and faults, then calm, until the judge is content or time is up. */
export class Run {
  readonly inputs = new Tally();
  readonly faults = new Tally();
  readonly outcomes = new Tally();
  /** Each with the history of its order, where it has one. */
  readonly failures: string[] = [];
  private readonly ending = new AbortController();
  private readonly simulator: SallaSimulator;
  private readonly rig: Rig;
  private topics?: Topics;

  constructor(
    private readonly plan: Plan,
    folder: string,
  ) {
    setMaxListeners(0, this.ending.signal);
    this.simulator = new SallaSimulator({
      seed: plan.seed,
      pageCacheMs: PAGE_CACHE_MS,
      webhookRetryMs: 4_000,
    });
    this.rig = new Rig(folder);
  }

  async play(): Promise<void> {
    try {
      await this.playOut();
    } catch (error) {
      this.failures.push(`The run broke off: ${messageOf(error)}`);
    } finally {
      this.ending.abort();
      await this.topics?.stop();
      await Promise.all([this.rig.stop(), this.simulator.close()]);
    }
    for (const { name, crashes } of this.rig.instances)
      for (const lastWords of crashes) this.failures.push(`${name} ended by itself:\n${lastWords}`);
  }

  private async playOut(): Promise<void> {
    const { rig, simulator, plan } = this;
    const { signal } = this.ending;
    await rig.start(plan.bus, await simulator.listen(), plan.without);
    simulator.sendWebhooksTo({ url: `${rig.ingressUrl}/webhooks/salla`, secret: SECRET });
    const complain = (text: string): void => void this.failures.push(text);
    const merchants = Array.from(
      { length: STORES },
      (_, place) => new Merchant(simulator, plan.seed, place, rig.url, complain, signal),
    );
    const diaries = merchants.map(({ diary }) => diary);
    keepDiaries(simulator, diaries);
    const admin = new Operator(rig.url, complain, signal);
    const parties = await Promise.all(merchants.map((merchant) => merchant.open(admin)));

    const stores = merchants.map(({ store }) => store);
    const tormentor = new Tormentor(plan.seed, rig, simulator, stores, this.faults);
    await Promise.all([this.trade(merchants), tormentor.torment(plan.seconds * 1_000)]);
    await Promise.all([rig.ready(), simulator.webhooks.settled()]);
    if (rig.kafka) this.topics = await followTopics(rig.kafka.brokers, rig.url);

    const { complaints, outcomes } = await this.settle(merchants, parties, admin);
    for (const outcome of outcomes) this.outcomes.add(outcome);
    for (const { accepted, webhooks } of diaries) {
      for (const { kind } of accepted) this.inputs.add(kind);
      for (const { isAcknowledged } of webhooks.values())
        if (isAcknowledged) this.inputs.add('order webhook');
        else this.faults.add('order webhook lost');
    }
    for (const complaint of complaints.slice(0, 5)) this.failures.push(await send(complaint, parties));
  }

  private async trade(merchants: Merchant[]): Promise<void> {
    const { seed, seconds } = this.plan;
    const scenarios = deal(DECK, Math.round(seconds * SCENARIOS_PER_SECOND), new Random(`${seed} stories`));
    await Promise.all(
      scenarios.map(async (scenario, at) => {
        const random = new Random(`${seed} story ${at}`);
        // The last have time to make their writes while faults still strike.
        await setTimeout((at / scenarios.length) * seconds * 800);
        await scenario(random.pick(merchants), random, `story ${at}`);
      }),
    );
  }

  /** Sanad's own comparison must have ended too, and nothing may have been written to Salla while the judge looked. */
  private async settle(merchants: Merchant[], parties: Party[], admin: Operator): Promise<Verdict> {
    const writes = (): number => parties.flatMap(({ diary }) => diary.writes).length;
    const start = Date.now();
    let last = { complaints: '', since: start };
    for (let isCompared = false; ;) {
      for (const merchant of merchants)
        if (await merchant.reinstallsIfAsked()) this.outcomes.add('reinstall');
      await admin.sees('/v1/status', ({ services }: { services: { ready: boolean }[] }) =>
        services.every(({ ready }) => ready),
      );
      const before = writes();
      const verdict = await judge(parties, this.topics?.events);
      const isContent = verdict.complaints.length === 0 && writes() === before;
      const final = verdict.complaints.filter(({ isFinal }) => isFinal);
      if (final.length > 0) return { ...verdict, complaints: final };
      const complaints = JSON.stringify(verdict.complaints);
      if (complaints !== last.complaints) last = { complaints, since: Date.now() };
      const isOver = Date.now() > Math.min(start + TIMEOUT_MS.whole, last.since + TIMEOUT_MS.unchanged);
      if ((isOver && verdict.complaints.length > 0) || (isContent && isCompared)) return verdict;
      if (isOver && !isContent) throw new Error('Sanad never stopped writing to Salla');
      if (isContent) await Promise.all(merchants.map((merchant) => merchant.reconciles()));
      else await setTimeout(3_000);
      isCompared ||= isContent;
    }
  }
}

async function send(complaint: Verdict['complaints'][number], parties: Party[]): Promise<string> {
  const { check, storeId, orderId, text } = complaint;
  const party = parties.find(({ diary }) => diary.truth.id === storeId);
  if (!orderId || !party) return `${check}: store ${storeId}: ${text}`;
  const inSalla = (party.diary.history.get(orderId) ?? []).map(
    ({ stamp, status, total }) => `${new Date(stamp).toISOString()}  in Salla: ${status}, ${total}`,
  );
  const { timeline = [] } = await party.api
    .get<{ timeline?: Record<'at' | 'source' | 'text' | 'cause', string>[] }>(
      `/v1/stores/${storeId}/orders/${orderId}/explanation`,
    )
    .catch(() => ({ timeline: [] }));
  const inSanad = timeline.map((entry) => `${entry.at}  ${entry.source}: ${entry.text} (${entry.cause})`);
  const history = [...inSalla, ...inSanad].sort();
  return [`${check}: store ${storeId}, order ${orderId}: ${text}`, ...history].join('\n    ');
}
