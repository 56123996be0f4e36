import type { Provider } from '@nestjs/common';
import { pin } from '@sanad/database';
import { Sealer } from '@sanad/secrets';
import { DataSource } from 'typeorm';

/** Provides the service's `Sealer`, and refuses to start under a key that could not open what is stored. */
export function sealerProvider(encryptionKey: string, purpose: string): Provider {
  return {
    provide: Sealer,
    inject: [DataSource],
    useFactory: async (database: DataSource) => {
      const sealer = new Sealer(encryptionKey, purpose);
      if ((await pin(database, `key for ${purpose}`, sealer.fingerprint)) !== sealer.fingerprint) {
        throw new Error(`SANAD_ENCRYPTION_KEY is not the key that the stored ${purpose} were sealed with`);
      }
      return sealer;
    },
  };
}
