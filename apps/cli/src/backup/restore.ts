import { runProgram, unpackCluster } from '@sanad/local-servers';
import { messageOf } from '@sanad/telemetry';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DataFolder, type KeyName } from '../data-folder';
import { CLUSTER, MANIFEST, type Manifest } from './backup';

export async function restore(file: string, options: { data?: string }): Promise<void> {
  if (!existsSync(file)) throw new Error(`There is no file ${file}`);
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
    const { manifest, place } = await unpack(resolve(file), draft).catch((error: unknown) => {
      throw new Error(`${file} could not be restored: ${messageOf(error)}`);
    });
    const { keys, cut } = manifest;
    if ((folder.keyIfAny('encryption') ?? keys.encryption) !== keys.encryption) throw refusal;

    for (const [name, key] of Object.entries(keys)) folder.replaceKey(name as KeyName, key);
    // Before the databases are in place, so that they can never start as if nothing had been lost.
    folder.noteRestore({ from: cut, until: new Date().toISOString() });
    await runProgram('sync');
    place(folder.path);
    console.log(`Restored ${folder.path} as of ${cut}. Make sure that the Sanad it came from has stopped, and then run "sanad up".
Writes to Salla, refunds and token refresh stay paused until you resume them. "sanad status" names each store.`);
  } finally {
    clearDraft();
    occupancy.leave();
  }
}

async function unpack(
  file: string,
  draft: string,
): Promise<{ manifest: Manifest; place: (folder: string) => void }> {
  await runProgram('tar', '-xf', file, '-C', draft, MANIFEST, CLUSTER);
  const manifest = JSON.parse(readFileSync(join(draft, MANIFEST), 'utf8')) as Omit<Manifest, 'format'> & {
    format: number;
  };
  const { format } = manifest;
  if (format !== 1) throw new Error('a newer release of Sanad has made it');
  return { manifest: { ...manifest, format }, place: await unpackCluster(join(draft, CLUSTER)) };
}
