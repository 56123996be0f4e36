import type { Jobs } from '@sanad/jobs';
import type { ServiceClient } from '@sanad/service-clients';
import type { DataSource } from 'typeorm';
import type { Keyring } from '../../access/keyring';
import { hasKeysSuspendedByDeclaration, resumeKeysExceptOf } from './suspended-keys.store';

const RETRY_MS = 1_000;

/**
 * A lost time stays set after its restore is over, and a gateway that kept no record of restores takes it for a new one.
 * The stores service knows which stores still wait, so the keys of the others work again as soon as it answers.
 */
export async function resumeConfirmedStores(
  database: DataSource,
  { services, keyring, jobs }: { services: ServiceClient; keyring: Keyring; jobs: Jobs },
): Promise<void> {
  if (!(await hasKeysSuspendedByDeclaration(database))) return;
  const resume = async (): Promise<boolean> => {
    const waiting = await services.request('stores', 'GET /internal/waiting-stores', {});
    await resumeKeysExceptOf(
      database,
      waiting.filter(({ is_unconfirmed }) => is_unconfirmed).map(({ id }) => id),
    );
    keyring.forget();
    // Not awaited, since stopping waits for this step to end.
    void job.stop();
    return false;
  };
  const job = jobs.start('keys of confirmed stores', resume, { pollMs: RETRY_MS });
}
