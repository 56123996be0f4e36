import { type EncryptionKeys, Sealer } from '@sanad/secrets';

export const CARRIER_CALLS = 'carrier calls';

/** How a carrier's payload, and the secret that checks it, cross between ingress and shipments. */
export class SealedCalls {
  private readonly sealer: Sealer;

  constructor(keys: EncryptionKeys) {
    this.sealer = new Sealer(keys, CARRIER_CALLS);
  }

  seal(plain: Buffer, owner: string): string {
    return this.sealer.seal(plain, owner).toString('base64');
  }

  open(sealed: string, owner: string): Buffer {
    try {
      return this.sealer.open(Buffer.from(sealed, 'base64'), owner);
    } catch {
      throw new Error('It does not open: ingress and shipments must have the same SANAD_ENCRYPTION_KEY');
    }
  }
}
