import { runProgram, unpackCluster } from '@sanad/local-servers';
import { messageOf } from '@sanad/telemetry/message-of';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DataFolder, type KeyName } from '../data-folder';
import { readSettings, type Settings } from '../settings';
import { CLUSTER, FORMAT, keysToRestore, MANIFEST, type Manifest } from './manifest';
import { decryptFile, isEncrypted } from './passphrase';

export async function restore(file: string, options: { data?: string }): Promise<void> {
  if (!existsSync(file)) throw new Error(`There is no file ${file}`);
  const settings = readSettings();
  const folder = new DataFolder(options.data, false);
  const occupancy = await folder.occupy();
  const draft = join(folder.path, 'restoring');
  const clearDraft = (): void => rmSync(draft, { recursive: true, force: true });
  try {
    const refusal = new Error(
      `${folder.path} holds a Sanad, and a restore replaces nothing. Move it aside, or name another with --data`,
    );
    if (existsSync(join(folder.path, 'postgres'))) throw refusal;
    clearDraft();
    mkdirSync(draft, { mode: 0o700 });
    const { cut, keys, place } = await unpack(resolve(file), draft, settings).catch((error: unknown) => {
      throw new Error(`${file} could not be restored: ${messageOf(error)}`);
    });
    const [, encryptionKey] = keys.find(([name]) => name === 'encryption') ?? [];
    if (encryptionKey && (folder.keyIfAny('encryption') ?? encryptionKey) !== encryptionKey) throw refusal;

    for (const [name, key] of keys) folder.replaceKey(name, key);
    // Before the databases are in place, so that they can never start as if nothing had been lost.
    folder.noteRestore({ from: cut, until: new Date().toISOString() });
    await runProgram('sync');
    place(folder.path);
    console.log(`Restored ${folder.path} as of ${cut}. Make sure that the Sanad it came from has stopped, and then run "sanad up".
Writes to Salla, refunds, token refresh, stores' keys and webhooks wait for you, and whoever was erased since then is back.
"sanad recovery" lists the steps for each store.`);
  } finally {
    clearDraft();
    occupancy.leave();
  }
}

interface Unpacked {
  cut: string;
  keys: [KeyName, string][];
  place: (folder: string) => void;
}

async function unpack(file: string, draft: string, settings: Settings): Promise<Unpacked> {
  const decrypted = join(draft, 'backup.tar');
  const archive = (await isEncrypted(file)) ? decrypted : file;
  if (archive === decrypted) await decryptFile(file, decrypted, settings.backupPassphrase);
  await runProgram('tar', '-xf', archive, '-C', draft, MANIFEST, CLUSTER);
  rmSync(decrypted, { force: true });
  const manifest = JSON.parse(readFileSync(join(draft, MANIFEST), 'utf8')) as Manifest;
  if (manifest.format > FORMAT) throw new Error('a newer release of Sanad has made it');
  const keys = keysToRestore(manifest, settings);
  return { cut: manifest.cut, keys, place: await unpackCluster(join(draft, CLUSTER)) };
}
