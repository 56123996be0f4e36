import type { StoreCheck } from '@sanad/contracts/api';
import { agrees } from '../agrees';
import { type ApiOptions, connectToStore } from '../api/connect';
import { printJson, printTable } from '../print';

const mark = (good: boolean | null, bad: string): string => (good === null ? 'untested' : good ? 'ok' : bad);

type Subscriptions = StoreCheck['subscriptions'];

const hasFaults = ({ missing, unsigned }: Subscriptions): boolean =>
  Boolean(missing?.length) || Boolean(unsigned?.length);

function describeSubscriptions({ url, missing, unsigned }: Subscriptions): string {
  if (url === null) return 'Subscriptions were not checked: start Sanad with --public-url.';
  if (missing === null || unsigned === null) return 'Subscriptions could not be read.';
  const faults: string[] = [];
  if (missing.length > 0)
    faults.push(
      `Salla lists no subscription to ${url} for: ${missing.join(', ')}.`,
      "Events that were chosen in the app's own settings may not be listed. Having both does no harm.",
    );
  if (unsigned.length > 0)
    faults.push(
      `These subscriptions are not known to be signed with SALLA_WEBHOOK_SECRET: ${unsigned.join(', ')}.`,
      'Sanad answers 401 to a webhook that is not signed with it.',
    );
  return faults.join('\n') || `Every event that Sanad needs is subscribed to ${url}, and signed.`;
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
  if (!process.stdin.isTTY) console.log('Pass --subscribe to fix them. No other subscription is touched.');
  return agrees('Fix them? No other subscription is touched.');
}

/** Exits non-zero if a scope or a subscription is missing, a subscription is unsigned, or an assumption is false. */
export async function checkStore(
  id: string | undefined,
  options: ApiOptions & { subscribe?: boolean },
): Promise<void> {
  const { api } = await connectToStore({ ...options, store: id });
  const check = await api.call('GET /check');
  const { scopes, subscriptions, assumptions } = check;
  if (!options.json) print(check);
  if (hasFaults(subscriptions) && (options.subscribe ?? (!options.json && (await agreesToSubscribe())))) {
    const { added, signed, missing, unsigned } = await api.call('POST /subscriptions');
    Object.assign(subscriptions, { missing, unsigned });
    if (!options.json)
      console.log(`Added ${added.length}. Signed ${signed.length}. ${describeSubscriptions(subscriptions)}`);
  }
  if (options.json) printJson(check);
  const verdicts = [...scopes.map(({ granted }) => granted), ...assumptions.map(({ holds }) => holds)];
  if (verdicts.includes(false) || hasFaults(subscriptions)) process.exitCode = 1;
}
