import type { DeadLetter } from '@sanad/contracts/api';
import { messageOf } from '@sanad/telemetry/message-of';
import { setTimeout } from 'node:timers/promises';
import { goesAhead } from '../agrees';
import { connect, type GatewayClient, type StoreOptions } from '../api/connect';
import { hasStatus } from '../api/route-client';
import { printJson, printLines, printTable } from '../print';
import { OWNER_NAMES, type OwnerName } from '../settings';

export interface LetterOptions extends StoreOptions {
  service?: OwnerName;
  matching?: string;
  all?: boolean;
  rate: number;
  reason?: string;
  actor?: string;
  yes?: boolean;
}

type Letter = DeadLetter & { service: OwnerName };

/** A service that is down is named, and the others are still listed. */
async function allLetters(
  api: GatewayClient,
  { service: only, store, matching }: LetterOptions,
): Promise<Letter[]> {
  const letters: Letter[] = [];
  for (const service of only ? [only] : OWNER_NAMES) {
    try {
      for await (const letter of api.list('GET /v1/services/{service}/dead-letters', { service }))
        if (letter.store_id === (store ?? letter.store_id) && (!matching || letter.cause?.includes(matching)))
          letters.push({ service, ...letter });
    } catch (error) {
      if (!hasStatus(error, 503)) throw error;
      console.error(`sanad: ${service} is left out: ${error.message}`);
      process.exitCode = 1;
    }
  }
  return letters;
}

const causeOf = ({ cause }: DeadLetter): string => cause ?? 'waits behind an earlier one';

export async function listDeadLetters(options: LetterOptions): Promise<void> {
  const letters = await allLetters(await connect(options), options);
  if (options.json) {
    printJson(letters);
  } else if (letters.length === 0) {
    console.log('No dead letters.');
  } else {
    printTable(
      ['ID', 'SERVICE', 'TYPE', 'STORE', 'KEY', 'PARKED', 'TRIES', 'CAUSE'],
      letters.map((l) => [l.id, l.service, l.type, l.store_id, l.key, l.parked_at, l.attempts, causeOf(l)]),
    );
  }
}

export async function showDeadLetter(id: string, options: LetterOptions): Promise<void> {
  const api = await connect(options);
  const found = (await allLetters(api, options)).find((letter) => letter.id === id.toLowerCase());
  if (!found) throw new Error(`There is no dead letter ${id}`);
  const letter = {
    service: found.service,
    ...(await api.call('GET /v1/services/{service}/dead-letters/{id}', {
      service: found.service,
      id: found.id,
    })),
  };
  if (options.json) {
    printJson(letter);
    return;
  }
  const { service, type, source, store_id, parked_at, attempts, headers, record, text } = letter;
  printLines([
    `${type ?? 'Something'} from ${source}, of store ${store_id ?? 'unknown'}, parked by ${service} at ${parked_at}. Tries: ${attempts}`,
    `Cause: ${causeOf(letter)}`,
    ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`),
    ...(record
      ? JSON.stringify(record, null, 2)
      : (text ?? "Salla's reply is not kept. A replay reads the order again")
    ).split('\n'),
  ]);
}

type Result = { outcome: string } & ({ followed_by: number } | { cause: string });

async function settle(
  api: GatewayClient,
  action: 'replay' | 'discard',
  { service, id }: Letter,
  { actor, reason = '' }: LetterOptions,
): Promise<Result> {
  const reply =
    action === 'replay'
      ? api.call('POST /v1/services/{service}/dead-letters/{id}/replay', { service, id })
      : api.call('POST /v1/services/{service}/dead-letters/{id}/discard', {
          service,
          id,
          body: { actor, reason },
        });
  // The API sends the other outcomes as errors.
  return (await reply) as Result;
}

function describe(result: Result): string {
  if ('cause' in result)
    return `${result.outcome === 'parked' ? 'still parked' : 'refused'}: ${result.cause}`;
  return result.followed_by > 0
    ? `${result.outcome}, and ${result.followed_by} behind it followed`
    : result.outcome;
}

/** Oldest first, at a set pace. Exits non-zero unless every one went through. */
export async function settleDeadLetters(
  action: 'replay' | 'discard',
  ids: string[],
  options: LetterOptions,
): Promise<void> {
  const { all = false, json, rate } = options;
  if (ids.length > 0 === all) throw new Error(`Name the dead letters to ${action}, or pass --all`);
  const api = await connect(options);
  const letters = new Map((await allLetters(api, options)).map((letter) => [letter.id, letter]));
  const chosen = all
    ? [...letters.values()].flatMap(({ id, state }) => (state === 'parked' ? id : [])).sort()
    : ids;
  if (chosen.length === 0 && !json) console.log('No dead letters.');
  if (action === 'discard' && all && chosen.length > 0) {
    if (!json) console.log(`This discards ${chosen.length} for good.`);
    if (!(await goesAhead(options))) return;
  }

  for (const id of chosen) {
    const [letter, turn] = [letters.get(id.toLowerCase()), setTimeout(1000 / rate)];
    const refused = (cause: string): Result => ({ outcome: 'refused', cause });
    const result = letter
      ? await settle(api, action, letter, options).catch((error: unknown) => refused(messageOf(error)))
      : refused('There is no such dead letter');
    if ('cause' in result) process.exitCode = 1;
    printLines([json ? JSON.stringify({ id, ...result }) : `${id}  ${describe(result)}`]);
    await turn;
  }
  // One that waited may have failed in its turn, after the list was read.
  const left = all ? (await allLetters(api, options)).filter(({ state }) => state === 'parked').length : 0;
  if (left === 0) return;
  console.error(`sanad: Still parked: ${left}`);
  process.exitCode = 1;
}
