import type { Services } from '@sanad/http';
import type { Jobs } from '@sanad/jobs';
import type { WaitingStore } from '@sanad/service';
import type { DataSource } from 'typeorm';
import type { Keyring } from '../access/keyring';
import { hasKeysSuspendedByDeclaration, resumeKeysExceptOf } from './suspended-keys.store';

const RETRY_MS = 1_000;

/**
 * A lost time stays set after its restore is over, and a gateway that kept no record of restores takes it for a new one.
 * The stores service knows which stores still wait, so the keys of the others work again as soon as it answers.
 */
export async function resumeConfirmedStores(
  database: DataSource,
  { services, keyring, jobs }: { services: Services; keyring: Keyring; jobs: Jobs },
): Promise<void> {
  let isDone = !(await hasKeysSuspendedByDeclaration(database));
  if (isDone) return;
  const resume = async (): Promise<boolean> => {
    if (isDone) return false;
    const waiting = await services.ask<WaitingStore[]>('stores', '/internal/waiting-stores');
    await resumeKeysExceptOf(
      database,
      waiting.filter(({ is_unconfirmed }) => is_unconfirmed).map(({ id }) => id),
    );
    keyring.forget();
    isDone = true;
    return false;
  };
  jobs.start('keys of confirmed stores', resume, { pollMs: RETRY_MS });
}
