import type { BackfillView, Estimate, StartBackfill } from '@sanad/contracts/api';
import { type Day, dayAt, parseTypedDay } from '@sanad/time';
import { setTimeout } from 'node:timers/promises';
import { connectToStore, type StoreClient, type StoreOptions } from '../api/connect';
import { hasStatus } from '../api/route-client';
import { printJson, printTable } from '../print';
import { duration, progressLine } from '../progress';
import { daysOf, describeEnd, describeEstimate, describeProgress } from './backfill-text';

const POLL_MS = 500;

interface StartOptions extends StoreOptions {
  from?: string;
  to?: string;
  details: StartBackfill['details'];
  estimate?: boolean;
  follow: boolean;
}

function typedDay(flag: string, typed: string | undefined, today: Day): Day | undefined {
  try {
    return typed === undefined ? undefined : parseTypedDay(typed, today);
  } catch (error) {
    (error as Error).message = `${flag} ${(error as Error).message}`;
    throw error;
  }
}

/** Exits non-zero if it followed the backfill, and that did not end proven. */
export async function startBackfill(options: StartOptions): Promise<void> {
  const { api, store } = await connectToStore(options);
  const today = dayAt(Date.now(), store.timezone);
  const [from, to] = [typedDay('--from', options.from, today), typedDay('--to', options.to, today)];

  const scope = { from, to, details: options.details };
  const say = (text: string, json?: object): void => {
    if (!options.json) console.log(text);
    else if (json) printJson(json);
  };

  const { estimate } = (await api.call('POST /backfills', { query: { preview: true }, body: scope })) as {
    estimate: Estimate;
  };
  const heading = `Store ${store.id}, ${daysOf({ from: from ?? null, to: to ?? null })}.`;
  say(`${heading}\n${describeEstimate(estimate)}`, options.estimate ? estimate : undefined);
  if (options.estimate) return;

  const started = (await api.call('POST /backfills', { body: scope })) as BackfillView;
  if (!options.follow) {
    say(`Backfill ${started.id} is ${started.state}.`, started);
    return;
  }
  if (started.state === 'running') say(`Backfill ${started.id} goes on if you press Ctrl-C.\n`);
  const ended = await follow(api, started);
  say(describeEnd(ended), ended);
  if (ended.state !== 'completed') process.exitCode = 1;
}

async function follow(api: StoreClient, started: BackfillView): Promise<BackfillView> {
  const showLine = progressLine();
  for (let backfill = started; ;) {
    const { state } = backfill;
    showLine(describeProgress(backfill), state !== 'running');
    if (state !== 'running') return backfill;
    await setTimeout(POLL_MS);
    backfill = await api.call('GET /backfills/{id}', { id: backfill.id }).catch((error: unknown) => {
      if (!hasStatus(error, 503)) throw error;
      return { ...backfill, cause: error.message };
    });
  }
}

function show(backfills: BackfillView[]): void {
  printTable(
    ['ID', 'STATE', 'FROM', 'TO', 'LISTED', 'PROVEN BACK TO', 'LEFT', 'DETAILS PENDING', ''],
    backfills.map((backfill) => [
      backfill.id,
      backfill.state,
      backfill.from,
      backfill.to,
      backfill.listed,
      backfill.watermark,
      backfill.seconds_left === null ? null : duration(backfill.seconds_left),
      backfill.details_paused ? `${backfill.details_pending} (paused)` : backfill.details_pending,
      backfill.cause ?? '',
    ]),
  );
}

export async function listBackfills(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const backfills = await api.all('GET /backfills');
  if (options.json) printJson(backfills);
  else if (backfills.length === 0) console.log('No backfills.');
  else show(backfills);
}

export async function changeBackfill(
  change: 'pause' | 'resume' | 'cancel',
  id: string | undefined,
  options: StoreOptions,
): Promise<void> {
  const { api, store } = await connectToStore(options);
  const fits = ({ state, details_paused, details_pending }: BackfillView): boolean =>
    change === 'resume'
      ? details_paused
      : state === 'running' || details_paused || (state !== 'cancelled' && details_pending > 0);
  const newest = async (): Promise<BackfillView | undefined> => {
    const fitting = (await api.all('GET /backfills')).filter(fits);
    return fitting.find(({ finished_at }) => finished_at === null) ?? fitting[0];
  };
  const chosen = id ?? (await newest())?.id;
  if (!chosen) throw new Error(`Store ${store.id} has no backfill to ${change}`);
  const backfill = await api.call(`POST /backfills/{id}/${change}`, { id: chosen });
  if (options.json) printJson(backfill);
  else show([backfill]);
}
