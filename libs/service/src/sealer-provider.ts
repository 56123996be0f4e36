import type { Provider } from '@nestjs/common';
import { pin, repin } from '@sanad/database';
import { Jobs } from '@sanad/jobs';
import { Outbox } from '@sanad/messaging';
import { type EncryptionKeys, Sealer } from '@sanad/secrets';
import { DataSource } from 'typeorm';
import { keyPinOf, KeyRotation, type Sealing } from './key-rotation';

/** Provides the service's `Sealer`, refuses a key that could not open what is stored, and sees a rotation through. */
export function sealerProviders(
  keys: EncryptionKeys,
  purpose: string,
  columns: Sealing['columns'],
): Provider[] {
  const sealer = new Sealer(keys, purpose);
  const rotate = async (database: DataSource, outbox: Outbox, jobs: Jobs): Promise<KeyRotation | null> => {
    // The keys that stored data may be under: one, or two from the start of a rotation to its end.
    const needed = (await pin(database, keyPinOf(purpose), sealer.fingerprint)).split(' ');
    const given = [sealer.fingerprint, sealer.previous?.fingerprint];
    if (needed.some((fingerprint) => !given.includes(fingerprint)))
      throw new Error(
        needed.length > 1
          ? `The stored ${purpose} are half way through a rotation. Give its two keys, in SANAD_ENCRYPTION_KEY and SANAD_ENCRYPTION_KEY_PREVIOUS`
          : `SANAD_ENCRYPTION_KEY is not the key that the stored ${purpose} were sealed with. To rotate, give that one in SANAD_ENCRYPTION_KEY_PREVIOUS`,
      );
    if (needed.join() === sealer.fingerprint) return null;
    await repin(database, keyPinOf(purpose), given.join(' '));
    return KeyRotation.start({ keys, purpose, columns }, database, outbox, jobs);
  };
  return [
    { provide: KeyRotation, inject: [DataSource, Outbox, Jobs], useFactory: rotate },
    // Nothing gets the sealer before the key has been checked.
    { provide: Sealer, inject: [KeyRotation], useFactory: () => sealer },
  ];
}
