import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cleanEnv } from './node-process';

/** By format version: the released commit that stored its data in that format. */
export const RELEASES = { 1: '49af9c6d5293433334390a273d6f8cc89d9791fc' };

export const BUILD_LIMIT_MS = 900_000;

const execute = (cwd: string, program: string, ...args: string[]): Promise<unknown> =>
  promisify(execFile)(program, args, { cwd, env: cleanEnv(), maxBuffer: Infinity });

/** The path of a commit's `sanad` command. The commit is built on first use, and cached outside the work tree. */
export async function buildCommit(commit: string): Promise<string> {
  await execute('.', 'git', 'cat-file', '-e', `${commit}^{commit}`).catch((cause: unknown) => {
    const advice = 'Use a full clone, or run: git fetch --unshallow';
    throw new Error(`The git history lacks the released commit ${commit}. ${advice}`, { cause });
  });
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'sanad');
  const folder = join(cache, `release-${commit.slice(0, 12)}`);
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    // Built aside and renamed, so that an interrupted build is never taken for a finished one.
    const draft = mkdtempSync(`${folder}.`);
    try {
      await execute('.', 'git', 'archive', `--output=${join(draft, 'source.tar')}`, commit);
      await execute(draft, 'tar', '-xf', 'source.tar');
      await execute(draft, process.execPath, 'scripts/setup.mjs');
      await rename(draft, folder).catch((error: unknown) => {
        // Another run may have finished the same build first.
        if (!existsSync(folder)) throw error;
      });
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
  return join(folder, 'dist/apps/cli/src/main.js');
}
