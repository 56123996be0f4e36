import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { clusterOwner, requirePostgres } from './local-postgres';

/** Fails with what the program has printed. */
export async function runProgram(program: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(program, args).catch((error: unknown) => {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new Error(stderr?.trim().split('\n')[0] || message);
  });
}

/** Copies the running private cluster of `folder` into `target`: every database, as of one moment. */
export async function copyCluster(folder: string, url: string, target: string): Promise<void> {
  const cluster = join(folder, 'postgres');
  const programs = await requirePostgres(readFileSync(join(cluster, 'PG_VERSION'), 'utf8').trim(), cluster);
  const flags = ['--format=tar', '--gzip', '--wal-method=stream', '--checkpoint=fast', '--no-password'];
  await runProgram(join(programs, 'pg_basebackup'), `--dbname=${url}`, `--pgdata=${target}`, ...flags);
}

/** Unpacks such a copy, verifies each file, and returns a function that makes it the private cluster of `folder`. */
export async function unpackCluster(copy: string): Promise<(folder: string) => void> {
  const draft = `${copy}.unpacked`;
  mkdirSync(draft);
  await runProgram('tar', '-xzf', join(copy, 'base.tar.gz'), '-C', draft);
  await runProgram('tar', '-xzf', join(copy, 'pg_wal.tar.gz'), '-C', join(draft, 'pg_wal'));
  const programs = await requirePostgres(
    readFileSync(join(draft, 'PG_VERSION'), 'utf8').trim(),
    'the backup',
  );
  await runProgram(
    join(programs, 'pg_verifybackup'),
    '--manifest-path',
    join(copy, 'backup_manifest'),
    draft,
  );
  const owner = clusterOwner();
  if (owner) await runProgram('chown', '-R', `${owner.uid}:${owner.gid}`, draft);
  chmodSync(draft, 0o700);
  return (folder) => renameSync(draft, join(folder, 'postgres'));
}
