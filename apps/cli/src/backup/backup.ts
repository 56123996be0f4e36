import type { Instant } from '@sanad/contracts';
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
import { DataFolder, fingerprintOf, type KeyName } from '../data-folder';
import { readSettings } from '../settings';

export const MANIFEST = 'sanad-backup.json';
export const CLUSTER = 'postgres';

export interface Manifest {
  format: 1;
  cut: Instant;
  keys: Partial<Record<KeyName, string>>;
}

const ELSEWHERE = 'Back up as docs/backup.md says for production';

/** As `sanad up` finds them. */
function keysOf(folder: DataFolder): Manifest['keys'] {
  const { adminKey, internalKey, encryptionKey, previousEncryptionKey } = readSettings();
  return {
    admin: adminKey ?? folder.keyIfAny('admin'),
    internal: internalKey ?? folder.keyIfAny('internal'),
    encryption: encryptionKey ?? folder.keyIfAny('encryption'),
    'previous-encryption': previousEncryptionKey ?? folder.keyIfAny('previous-encryption'),
  };
}

/** The embedded bus is in the same cluster as the databases, so one copy of that is one cut of them all. */
export async function backUp(file: string, options: { data?: string }): Promise<void> {
  const { folder, running } = await DataFolder.running(options);
  if (folder.isDemo)
    throw new Error('The demo cannot be backed up: its simulated Salla would not come with it');
  if (!running.privateDatabaseUrl) throw new Error(`The databases are at DATABASE_URL. ${ELSEWHERE}`);
  if (running.kafkaBrokers) throw new Error(`Kafka's log cannot be cut with the databases. ${ELSEWHERE}`);
  const target = resolve(file);
  if (existsSync(target)) throw new Error(`${target} exists already, and a backup replaces nothing`);
  if (!existsSync(dirname(target))) throw new Error(`There is no folder ${dirname(target)}`);
  const keys = keysOf(folder);
  if (keys.encryption === undefined || fingerprintOf(keys.encryption) !== running.keyFingerprint)
    throw new Error(
      'SANAD_ENCRYPTION_KEY must be set as it is for the Sanad that is running, or the backup would not open',
    );

  // Made aside and renamed, so that a file of that name is always a whole backup.
  const draft = mkdtempSync(`${target}.`);
  try {
    await copyCluster(folder.path, running.privateDatabaseUrl, join(draft, CLUSTER));
    const manifest: Manifest = { format: 1, cut: new Date().toISOString(), keys };
    writeFileSync(join(draft, MANIFEST), JSON.stringify(manifest));
    const archive = join(draft, 'backup.tar');
    await runProgram('tar', '-cf', archive, '-C', draft, MANIFEST, CLUSTER);
    chmodSync(archive, 0o600);
    const descriptor = openSync(archive, 'r');
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(archive, target);
    console.log(
      `Backed up to ${target}, as of ${manifest.cut}.\nIt holds the keys, the stores' tokens and customers' details, so keep it secret.`,
    );
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
