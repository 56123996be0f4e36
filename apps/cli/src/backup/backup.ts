import { copyCluster, runProgram } from '@sanad/local-servers';
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { DataFolder, type Running } from '../data-folder';
import { printLines } from '../print';
import { readSettings } from '../settings';
import { type BackedUpKey, CLUSTER, FORMAT, KEY_SETTINGS, MANIFEST, type Manifest } from './manifest';
import { encryptFile } from './passphrase';
import { isRotationUnderWay } from './rotation.store';

const ELSEWHERE = 'Back up as docs/backup.md says for production';

/** It goes by the Sanad that is running, whose environment may not be this command's. */
async function describeKeys(
  folder: DataFolder,
  running: Running,
  databaseUrl: string,
): Promise<Pick<Manifest, 'keys' | 'needs'>> {
  const { environmentKeys, keyFingerprints } = running;
  const own = (Object.keys(KEY_SETTINGS) as BackedUpKey[]).filter((name) => !environmentKeys.includes(name));
  const needsPrevious =
    environmentKeys.includes('previous-encryption') && (await isRotationUnderWay(databaseUrl));
  return {
    keys: Object.fromEntries(own.map((name) => [name, folder.keyIfAny(name)])),
    needs: {
      encryption: environmentKeys.includes('encryption') ? keyFingerprints.current : undefined,
      'previous-encryption': needsPrevious ? keyFingerprints.previous : undefined,
    },
  };
}

function report(
  target: string,
  { cut, needs = {} }: Manifest,
  { environmentKeys }: Running,
  isEncrypted: boolean,
): void {
  const settingOf = (name: BackedUpKey): string => KEY_SETTINGS[name][1];
  const needed = environmentKeys.filter((name) => needs[name as keyof typeof needs]).map(settingOf);
  if (isEncrypted) needed.push('SANAD_BACKUP_PASSPHRASE');
  const others = environmentKeys.filter((name) => name === 'admin' || name === 'internal').map(settingOf);
  printLines([
    `Backed up to ${target}, as of ${cut}.`,
    !isEncrypted &&
      "It holds customers' details and the data folder's keys, so keep it secret. SANAD_BACKUP_PASSPHRASE would encrypt it.",
    needed.length > 0 && `A restore needs ${needed.join(' and ')}, which the backup does not hold.`,
    `It holds no other setting either. Keep your own copy of ${[...others, "Salla's app keys and webhook secret"].join(', ')}.`,
  ]);
}

function flush(file: string): void {
  const descriptor = openSync(file, 'r');
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** The embedded bus is in the same cluster as the databases, so one copy of that is one cut of them all. */
export async function backUp(file: string, options: { data?: string }): Promise<void> {
  const { backupPassphrase } = readSettings();
  const { folder, running } = await DataFolder.running(options);
  if (folder.isDemo)
    throw new Error('The demo cannot be backed up: its simulated Salla would not come with it');
  if (!running.privateDatabaseUrl) throw new Error(`The databases are at DATABASE_URL. ${ELSEWHERE}`);
  if (running.kafkaBrokers) throw new Error(`Kafka's log cannot be cut with the databases. ${ELSEWHERE}`);
  if (!('environmentKeys' in running))
    throw new Error(
      'The Sanad that is running is an earlier release. Restart it, or back up with its own command',
    );
  const target = resolve(file);
  if (existsSync(target)) throw new Error(`${target} exists already, and a backup replaces nothing`);
  if (!existsSync(dirname(target))) throw new Error(`There is no folder ${dirname(target)}`);
  const keys = await describeKeys(folder, running, running.privateDatabaseUrl);

  // Made aside and renamed, so that a file of that name is always a whole backup.
  const draft = mkdtempSync(`${target}.`);
  // Nothing unencrypted is written where an encrypted backup goes.
  const plain = backupPassphrase === undefined ? draft : mkdtempSync(join(folder.path, 'backing-up.'));
  try {
    await copyCluster(folder.path, running.privateDatabaseUrl, join(plain, CLUSTER));
    const manifest: Manifest = { format: FORMAT, cut: new Date().toISOString(), ...keys };
    writeFileSync(join(plain, MANIFEST), JSON.stringify(manifest), { mode: 0o600 });
    const archive = join(draft, 'backup.tar');
    await runProgram('tar', '-cf', join(plain, 'backup.tar'), '-C', plain, MANIFEST, CLUSTER);
    if (backupPassphrase !== undefined)
      await encryptFile(join(plain, 'backup.tar'), archive, backupPassphrase);
    chmodSync(archive, 0o600);
    flush(archive);
    renameSync(archive, target);
    report(target, manifest, running, backupPassphrase !== undefined);
  } finally {
    for (const path of [draft, plain]) rmSync(path, { recursive: true, force: true });
  }
}
