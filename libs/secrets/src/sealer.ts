import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import { compressSync, uncompressSync } from 'snappy';

/** The first byte of a sealed value. */
const FORMAT = { plain: 1, snappy: 2 };
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The format is authenticated too, so that changing the first byte cannot change how a value is read. */
const associatedData = (format: number | undefined, owner: string): Buffer =>
  Buffer.from(format === FORMAT.snappy ? `snappy\0${owner}` : owner);

/** While a key is being rotated, the previous one opens what has yet to be sealed again. */
export interface EncryptionKeys {
  current: string;
  previous?: string;
}

/** AES-256-GCM, under a key of its own for each purpose. Sealed: format byte, nonce, ciphertext, tag. */
export class Sealer {
  /** Tells one key from another without revealing either. */
  readonly fingerprint: string;
  readonly previous: Sealer | undefined;
  private readonly key: KeyObject;
  private unusedRandom: Buffer = Buffer.alloc(0);

  constructor({ current, previous }: EncryptionKeys, purpose: string) {
    this.previous = previous === undefined ? undefined : new Sealer({ current: previous }, purpose);
    const derive = (info: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync('sha256', current, 'sanad', info, bytes));
    this.key = createSecretKey(derive(`seal ${purpose}`, 32));
    this.fingerprint = derive(`fingerprint ${purpose}`, 8).toString('hex');
  }

  /** `owner` names the row that holds the result, so that it opens in no other. */
  seal(plain: Buffer, owner: string): Buffer {
    return this.encipher(FORMAT.plain, plain, owner);
  }

  /** For a payload that is kept for long. `open` gives back the original bytes. */
  compressAndSeal(plain: Buffer, owner: string): Buffer {
    return this.encipher(FORMAT.snappy, compressSync(plain), owner);
  }

  open(sealed: Buffer, owner: string): Buffer {
    try {
      return this.decipher(sealed, owner);
    } catch (error) {
      if (!this.previous) throw error;
      return this.previous.open(sealed, owner);
    }
  }

  /** Under the current key. Null if it is so already. */
  sealAgain(sealed: Buffer, owner: string): Buffer | null {
    try {
      this.decipher(sealed, owner);
      return null;
    } catch {
      const plain = this.open(sealed, owner);
      return sealed[0] === FORMAT.snappy ? this.compressAndSeal(plain, owner) : this.seal(plain, owner);
    }
  }

  private encipher(format: number, bytes: Buffer, owner: string): Buffer {
    const nonce = this.nextNonce();
    const cipher = createCipheriv('aes-256-gcm', this.key, nonce).setAAD(associatedData(format, owner));
    return Buffer.concat([
      Buffer.of(format),
      nonce,
      cipher.update(bytes),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
  }

  private decipher(sealed: Buffer, owner: string): Buffer {
    const bodyStart = 1 + NONCE_BYTES;
    const decipher = createDecipheriv('aes-256-gcm', this.key, sealed.subarray(1, bodyStart))
      .setAAD(associatedData(sealed[0], owner))
      .setAuthTag(sealed.subarray(-TAG_BYTES));
    const bytes = Buffer.concat([decipher.update(sealed.subarray(bodyStart, -TAG_BYTES)), decipher.final()]);
    return sealed[0] === FORMAT.snappy ? (uncompressSync(bytes, { asBuffer: true }) as Buffer) : bytes;
  }

  /** Asking for random bytes costs as much as the sealing, so they are fetched many at a time. */
  private nextNonce(): Buffer {
    if (this.unusedRandom.length === 0) this.unusedRandom = randomBytes(NONCE_BYTES * 256);
    const nonce = this.unusedRandom.subarray(0, NONCE_BYTES);
    this.unusedRandom = this.unusedRandom.subarray(NONCE_BYTES);
    return nonce;
  }
}
