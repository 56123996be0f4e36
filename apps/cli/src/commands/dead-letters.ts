import type { DeadLetter, Replay } from '@sanad/messaging';
import { messageOf } from '@sanad/telemetry';
import { ApiClient, ApiError, type ApiOptions } from '../api-client';
import { printTable } from '../print-table';
import { OWNER_NAMES } from '../settings';

type Letter = DeadLetter & { service: string };

/** A service that is down is named, and the others are still listed. */
async function allLetters(api: ApiClient): Promise<Letter[]> {
  const letters: Letter[] = [];
  for (const service of OWNER_NAMES) {
    try {
      for await (const letter of api.list<DeadLetter>(`/v1/services/${service}/dead-letters`))
        letters.push({ service, ...letter });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 503)) throw error;
      console.error(`sanad: ${service} is left out: ${error.message}`);
      process.exitCode = 1;
    }
  }
  return letters;
}

export async function listDeadLetters(options: ApiOptions): Promise<void> {
  const letters = await allLetters(await ApiClient.find(options));
  if (options.json) {
    console.log(JSON.stringify(letters));
  } else if (letters.length === 0) {
    console.log('No dead letters.');
  } else {
    printTable(
      ['ID', 'SERVICE', 'TYPE', 'STORE', 'KEY', 'PARKED', 'TRIES', 'CAUSE'],
      letters.map((l) => [
        l.id,
        l.service,
        l.type,
        l.store_id,
        l.key,
        l.parked_at,
        l.attempts,
        l.cause ?? 'waits behind an earlier one',
      ]),
    );
  }
}

/** Exits non-zero unless every one went through. */
export async function replayDeadLetters(
  ids: string[],
  options: ApiOptions & { all?: boolean },
): Promise<void> {
  if (ids.length > 0 === (options.all ?? false))
    throw new Error('Name the dead letters to replay, or pass --all');
  const api = await ApiClient.find(options);
  const letters = await allLetters(api);
  const serviceOf = new Map(letters.map(({ id, service }) => [id, service]));
  const chosen = options.all ? letters.filter(({ state }) => state === 'parked').map(({ id }) => id) : ids;
  if (chosen.length === 0 && !options.json) console.log('No dead letters.');

  for (const id of chosen) {
    const result = await replay(api, serviceOf.get(id.toLowerCase()), id);
    if (result.outcome !== 'replayed') process.exitCode = 1;
    console.log(options.json ? JSON.stringify({ id, ...result }) : `${id}  ${describe(result)}`);
  }
}

type Result = Extract<Replay, { outcome: 'replayed' | 'parked' }> | { outcome: 'refused'; cause: string };

async function replay(api: ApiClient, service: string | undefined, id: string): Promise<Result> {
  if (!service) return { outcome: 'refused', cause: 'There is no such dead letter' };
  try {
    return await api.call<Result>('POST', `/v1/services/${service}/dead-letters/${id}/replay`);
  } catch (error) {
    return { outcome: 'refused', cause: messageOf(error) };
  }
}

function describe(result: Result): string {
  if (result.outcome === 'replayed')
    return result.followed_by > 0 ? `replayed, with ${result.followed_by} behind it` : 'replayed';
  return `${result.outcome === 'parked' ? 'still parked' : 'not replayed'}: ${result.cause}`;
}
