import type { StoreCheck, Subscribed } from '@sanad/stores';
import { agrees } from '../agrees';
import { type ApiOptions, storeClient } from '../api-client';
import { printJson, printTable } from '../print';

const mark = (good: boolean | null, bad: string): string => (good === null ? 'untested' : good ? 'ok' : bad);

function describeSubscriptions({ url, missing }: StoreCheck['subscriptions']): string {
  if (url === null) return 'Subscriptions were not checked: start Sanad with --public-url.';
  if (missing === null) return 'Subscriptions could not be read.';
  if (missing.length === 0) return `Every event that Sanad needs is subscribed to ${url}.`;
  return `Salla lists no subscription to ${url} for: ${missing.join(', ')}.
Events that were chosen in the app's own settings may not be listed. Having both does no harm.`;
}

function print({ scopes, subscriptions, assumptions }: StoreCheck): void {
  printTable(
    ['', 'SCOPE', 'NEEDED FOR'],
    scopes.map(({ scope, needed_for, granted }) => [mark(granted, 'MISSING'), scope, needed_for]),
  );
  console.log();
  printTable(
    ['', 'ASSUMPTION ABOUT SALLA'],
    assumptions.map(({ assumption, holds, detail }) => [
      mark(holds, 'FALSE'),
      detail ? `${assumption} (${detail})` : assumption,
    ]),
  );
  console.log(`\n${describeSubscriptions(subscriptions)}`);
}

function agreesToSubscribe(): Promise<boolean> {
  if (!process.stdin.isTTY) console.log('Pass --subscribe to add them. No other subscription is touched.');
  return agrees('Add them? No other subscription is touched.');
}

/** Exits non-zero if a scope or a subscription is missing, or an assumption is false. */
export async function checkStore(
  id: string | undefined,
  options: ApiOptions & { subscribe?: boolean },
): Promise<void> {
  const { api, path } = await storeClient({ ...options, store: id });
  const check = await api.call<StoreCheck>('GET', `${path}/check`);
  const { scopes, subscriptions, assumptions } = check;
  if (!options.json) print(check);
  if (
    subscriptions.missing?.length &&
    (options.subscribe ?? (!options.json && (await agreesToSubscribe())))
  ) {
    const { added, missing } = await api.call<Subscribed>('POST', `${path}/subscriptions`);
    subscriptions.missing = missing;
    if (!options.json) console.log(`Added ${added.length}. ${describeSubscriptions(subscriptions)}`);
  }
  if (options.json) printJson(check);
  const verdicts = [...scopes.map(({ granted }) => granted), ...assumptions.map(({ holds }) => holds)];
  if (verdicts.includes(false) || subscriptions.missing?.length) process.exitCode = 1;
}
