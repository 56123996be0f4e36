import type { Recovery, WaitingStore } from '@sanad/contracts/api';
import { goesAhead } from '../agrees';
import { type ApiOptions, connect, connectToStore, GatewayClient, type StoreClient } from '../api/connect';
import { printJson, printLines, printTable } from '../print';

interface DecideOptions extends ApiOptions {
  actor: string;
  yes?: boolean;
}

function stepsFor({
  id,
  name,
  restored,
  is_unconfirmed,
  refresh_paused,
}: WaitingStore): (string | false | null)[] {
  return [
    `Store ${id} (${name})`,
    is_unconfirmed && `  Keys, webhooks and erasures   sanad recovery confirm ${id}`,
    restored && `  Writes and refunds            sanad stores set ${id} --resume-writes`,
    refresh_paused && `  Token refresh                 sanad stores set ${id} --resume-refresh`,
  ];
}

function describeSuspicion({ from, until, is_loss_proven }: NonNullable<Recovery['suspected']>): string[] {
  return [
    `PostgreSQL was restored, failed over or moved. Anything that Sanad did from ${from} to ${until} may be lost.`,
    ...(is_loss_proven
      ? ['Something was: Kafka holds records that the databases have forgotten. Take these steps:']
      : [
          'If nothing was lost, as after a synchronous failover, run "sanad recovery nothing-lost".',
          'Otherwise take these steps, as docs/backup.md describes:',
        ]),
  ];
}

function printRecovery(recovery: Recovery, { json }: ApiOptions): void {
  const { suspected, stores } = recovery;
  if (json) printJson(recovery);
  else if (stores.length === 0) console.log('No store waits after a restore.');
  else printLines([...(suspected ? describeSuspicion(suspected) : []), ...stores.flatMap(stepsFor)]);
}

export async function showRecovery(options: ApiOptions): Promise<void> {
  printRecovery(await (await connect(options)).call('GET /v1/recovery'), options);
}

export async function sayNothingLost(options: DecideOptions): Promise<void> {
  const api = await connect(options);
  const recovery = await api.call('GET /v1/recovery');
  if (!recovery.suspected) {
    if (recovery.stores.length > 0)
      throw new Error('The stores that wait were restored from a backup. "sanad recovery" lists their steps');
    printRecovery(recovery, options);
    return;
  }
  const { from, until } = recovery.suspected;
  if (!options.json)
    console.log(
      `Every store would go on as before. If PostgreSQL did lose anything from ${from} to ${until}, a refund could be paid twice.`,
    );
  if (await goesAhead(options))
    printRecovery(
      await api.call('POST /v1/recovery/nothing-lost', { body: { until, actor: options.actor } }),
      options,
    );
  else if (options.json) printJson({ ...recovery, preview: true });
}

async function printWhatWouldWork(api: StoreClient): Promise<void> {
  const keys = (await api.all('GET /keys')).filter((key) => key.suspended_at && !key.revoked_at);
  const webhooks = await api.all('GET /webhooks');
  if (keys.length + webhooks.length === 0) {
    console.log('The store has no keys or webhooks that wait.');
    return;
  }
  console.log(
    'These would work again. First remove any that was removed since the backup, and correct the roles.',
  );
  printTable(
    ['KIND', 'ID', 'ROLE', 'NAME'],
    [
      ...keys.map(({ id, role, name }) => ['key', id, role, name]),
      ...webhooks.map(({ id, url }) => ['webhook', id, '', url]),
    ],
  );
}

export async function confirmRestore(
  id: string | undefined,
  options: DecideOptions & { erasuresRepeated?: boolean },
): Promise<void> {
  const { api, store } = await connectToStore({ ...options, store: id });
  if (!options.json) await printWhatWouldWork(api);
  if (!options.erasuresRepeated)
    throw new Error(
      `Whoever was erased since the backup is back. Sanad's log names each, under "erased". Repeat those with "sanad erase" or "sanad stores erase ${store.id}", and then add --erasures-repeated`,
    );
  const body = { erasures_repeated: true, actor: options.actor } as const;
  if (await goesAhead(options))
    printRecovery(await api.call('POST /restore-confirmation', { body }), options);
  else if (options.json)
    printJson({ ...(await new GatewayClient(api.connection).call('GET /v1/recovery')), preview: true });
}
