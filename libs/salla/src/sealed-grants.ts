import { type EncryptionKeys, Sealer } from '@sanad/secrets';
import type { Grant } from './read-grant';

/** How tokens cross the bus, from ingress to stores. */
export class SealedGrants {
  private readonly sealer: Sealer;

  constructor(keys: EncryptionKeys) {
    this.sealer = new Sealer(keys, 'grants');
  }

  seal(grant: Grant, storeId: string): string {
    return this.sealer.seal(Buffer.from(JSON.stringify(grant)), storeId).toString('base64');
  }

  open(sealed: string, storeId: string): Grant {
    try {
      return JSON.parse(this.sealer.open(Buffer.from(sealed, 'base64'), storeId).toString()) as Grant;
    } catch {
      throw new Error('The tokens do not open: ingress and stores must have the same SANAD_ENCRYPTION_KEY');
    }
  }
}
