import type { Provider } from '@nestjs/common';
import { pin } from '@sanad/database';
import { Outbox } from '@sanad/messaging';
import { type EncryptionKeys, Sealer } from '@sanad/secrets';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { LOGGER } from './definition';
import { KeyRotation, keyPinOf, type Sealing } from './key-rotation';

/** Provides the service's `Sealer`, refuses a key that could not open what is stored, and sees a rotation through. */
export function sealerProviders(keys: EncryptionKeys, purpose: string, columns: Sealing['columns']): Provider[] {
  const sealer = new Sealer(keys, purpose);
  const rotate = async (database: DataSource, outbox: Outbox, logger: Logger): Promise<KeyRotation | null> => {
    const stored = await pin(database, keyPinOf(purpose), sealer.fingerprint);
    if (stored === sealer.fingerprint) return null;
    if (stored === sealer.previous?.fingerprint) return KeyRotation.start({ keys, purpose, columns }, database, outbox, logger);
    throw new Error(
      `SANAD_ENCRYPTION_KEY is not the key that the stored ${purpose} were sealed with. To rotate, give that one in SANAD_ENCRYPTION_KEY_PREVIOUS`,
    );
  };
  return [
    { provide: KeyRotation, inject: [DataSource, Outbox, LOGGER], useFactory: rotate },
    // Nothing gets the sealer before the key has been checked.
    { provide: Sealer, inject: [KeyRotation], useFactory: () => sealer },
  ];
}
