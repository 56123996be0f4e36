import type { StoreView } from '@sanad/contracts/api';
import { messageOf } from '@sanad/telemetry/message-of';
import { type ApiOptions, connect } from '../api/connect';
import { problemOf } from '../commands/status';
import { diagnose, type Diagnosis, fault } from './diagnosis';

const STORES_NAMED = 5;

export async function checkRunning(options: ApiOptions): Promise<Diagnosis[]> {
  const api = await connect(options).catch(messageOf);
  if (typeof api === 'string')
    return [
      {
        about: 'Sanad',
        is: 'warning',
        says: api,
        fix: 'Run this again once it is up, to check its services and stores',
      },
    ];
  try {
    const { services } = await api.call('GET /v1/status');
    const stuck = services.flatMap((service) => {
      const problem = problemOf(service);
      return problem === null ? [] : `${service.name} (${problem})`;
    });
    const parked = services.reduce(
      (sum, service) => sum + ('dead_letters' in service ? service.dead_letters : 0),
      0,
    );
    return [
      ...diagnose(
        'Sanad',
        `Every service at ${api.connection.url} is moving`,
        [
          stuck.length > 0,
          'fault',
          `Down or stalled: ${stuck.join(', ')}`,
          'Read its log. Its messages wait, and none is lost',
        ],
        [parked > 0, 'warning', `Dead letters: ${parked}`, 'Run "sanad dead-letters list"'],
      ),
      ...(stuck.length > 0 ? [] : checkStores(await api.all('GET /v1/stores'))),
    ];
  } catch (error) {
    return fault('Sanad', messageOf(error), "Check --url and SANAD_ADMIN_KEY. A store's key cannot do this");
  }
}

function checkStores(stores: StoreView[]): Diagnosis[] {
  const those = (isSo: (store: StoreView) => unknown): string =>
    stores
      .filter(isSo)
      .slice(0, STORES_NAMED)
      .map(({ id }) => id)
      .join(', ');
  const cutOff = those(({ connection }) => connection?.state === 'needs_authorization');
  const onTrial = those(({ connection }) => connection?.state === 'trial');
  const paused = those(({ writes_paused }) => writes_paused);
  return diagnose(
    'Stores',
    `None of the ${stores.length} is cut off or paused`,
    [cutOff, 'fault', `Salla refuses the token of ${cutOff}`, 'Have the merchant install the app again'],
    [
      onTrial,
      'warning',
      `The token of ${onTrial} cannot be renewed, and ends within 14 days`,
      'Have the merchant install the app',
    ],
    [paused, 'warning', `Writes to Salla are paused in ${paused}`, 'Resume them with "sanad stores set"'],
  );
}
