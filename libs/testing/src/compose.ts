import { onPath } from '@sanad/local-servers';
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const PLUGIN_FOLDERS = ['/usr/libexec/docker', '/usr/lib/docker', join(homedir(), '.docker')];

export interface Container {
  command: string[];
  /** Null for an optional setting that was not given. */
  environment: Record<string, string | null>;
}

/** Debian's docker-compose is version 1, which cannot read the file, and spells its name otherwise. */
const isModern = (program: string | null): boolean =>
  program !== null &&
  existsSync(program) &&
  spawnSync(program, ['version']).stdout.includes('Docker Compose version');

/** The machine's own Compose, or else conda-forge's, fetched on first use. */
export function requireCompose(): string {
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'sanad', 'compose');
  const fetched = join(prefix, 'bin', 'docker-compose');
  const plugins = PLUGIN_FOLDERS.map((folder) => join(folder, 'cli-plugins', 'docker-compose'));
  const present = [fetched, onPath('docker-compose'), ...plugins].find(isModern);
  if (present) return present;

  const micromamba = onPath('micromamba');
  if (!micromamba)
    throw new Error('Docker Compose 2 or later is missing. Install it, or micromamba to fetch it');
  console.error('Fetching docker-compose from conda-forge…');
  execFileSync(micromamba, ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'docker-compose'], {
    stdio: ['ignore', 2, 2],
  });
  return fetched;
}

export function makeEnvFile(folder: string): string {
  const file = join(folder, '.env');
  execFileSync('sh', ['deploy/make-env.sh', file], { stdio: 'pipe' });
  return file;
}

/** The services of docker-compose.yml as Compose reads them, with `settings` over the file's. It needs no engine. */
export async function readCompose(
  envFile: string,
  settings: Record<string, string> = {},
): Promise<Record<string, Container>> {
  const args = ['--env-file', envFile, '--profile', 'cli', 'config', '--format', 'json'];
  const { stdout } = await promisify(execFile)(requireCompose(), args, {
    env: { HOME: homedir(), ...settings },
  });
  return (JSON.parse(stdout) as { services: Record<string, Container> }).services;
}

export const environmentOf = ({ environment }: Container): Record<string, string> =>
  Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
  );
