import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { openPrivateFile } from '../private-file';

// The age format (age-encryption.org/v1), so that the `age` program opens a backup too.

const MAGIC = 'age-encryption.org/';

const streamOf = (file: string): ReadableStream<Uint8Array> =>
  Readable.toWeb(createReadStream(file)) as ReadableStream<Uint8Array>;

export async function isEncrypted(file: string): Promise<boolean> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(MAGIC.length)).finally(() => handle.close());
  return buffer.toString() === MAGIC;
}

export async function encryptFile(source: string, target: string, passphrase: string): Promise<void> {
  const encrypter = new (await import('age-encryption')).Encrypter();
  encrypter.setPassphrase(passphrase);
  await pipeline(await encrypter.encrypt(streamOf(source)), await openPrivateFile(target));
}

export async function decryptFile(
  source: string,
  target: string,
  passphrase: string | undefined,
): Promise<void> {
  if (passphrase === undefined) throw new Error('it is encrypted. Set SANAD_BACKUP_PASSPHRASE');
  const decrypter = new (await import('age-encryption')).Decrypter();
  decrypter.addPassphrase(passphrase);
  const plain = await decrypter.decrypt(streamOf(source)).catch(() => {
    throw new Error('SANAD_BACKUP_PASSPHRASE does not open it');
  });
  await pipeline(plain, await openPrivateFile(target));
}
