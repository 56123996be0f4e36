import { spawnSync } from 'node:child_process';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from 'pg';
import { ServerProcess, type ServerSpec } from './server-process';
import { socketFolder } from './sockets';
import { onPath, requireProgram } from './system-packages';

const SETTINGS = {
  listen_addresses: '',
  fsync: 'on',
  max_connections: '300',
  shared_buffers: '256MB',
  // Reusing WAL files is cheaper than making them, and order traffic comes in bursts.
  min_wal_size: '512MB',
  // An outbox is mostly dead rows. Each nap starts a process for each database, which is most of what idling costs.
  autovacuum_naptime: '30s',
  // An error's detail can quote a row, and a row can hold a customer's address.
  log_error_verbosity: 'terse',
};

export interface LocalPostgres {
  url: string;
  process: ServerProcess;
  stop(): Promise<void>;
}

/** The real server, in a cluster of our own under `folder`, reachable only through a private socket. */
export async function startLocalPostgres(
  folder: string,
  overrides: Record<string, string> = {},
): Promise<LocalPostgres> {
  const cluster = join(folder, 'postgres');
  const versionFile = join(cluster, 'PG_VERSION');
  const major = existsSync(versionFile) ? readFileSync(versionFile, 'utf8').trim() : undefined;
  const programs = await requirePostgres(major, cluster);
  const owner = clusterOwner();
  if (!major) createCluster(programs, cluster, owner);

  const { path: sockets, remove: removeSockets } = socketFolder();
  if (owner) chownSync(sockets, owner.uid, owner.gid);
  const url = `postgres://sanad@localhost/postgres?host=${sockets}&port=${overrides.port ?? 5432}&sslmode=disable`;
  const access = accessTo(cluster, owner);
  const settings = Object.entries({ ...SETTINGS, ...overrides }).flatMap(([name, value]) => [
    '-c',
    `${name}=${value}`,
  ]);
  const server = await ServerProcess.start({
    name: 'PostgreSQL',
    command: [join(programs, 'postgres'), '-D', access.path, '-k', sockets, ...settings],
    options: access.options,
    descriptor: access.descriptor,
    logFile: join(folder, 'postgres.log'),
    stopSignal: 'INT',
    isReady: () => acceptsConnections(url),
  });
  return {
    url,
    process: server,
    async stop() {
      await server.stop();
      closeSync(access.descriptor);
      removeSockets();
    },
  };
}

/** The folder of its programs. With `major`, of the version that has made something. */
export function requirePostgres(major: string | undefined, made: string): Promise<string> {
  return requireProgram({
    name: major ? `PostgreSQL ${major}, which made ${made},` : 'PostgreSQL',
    packages: {
      'apt-get': [major ? `postgresql-${major}` : 'postgresql'],
      dnf: ['postgresql-server'],
      brew: [`postgresql@${major ?? '17'}`],
    },
    find: () => findPrograms(major),
  });
}

/** Debian and Homebrew keep them off the PATH. */
function findPrograms(major: string | undefined): string | null {
  const linked = onPath('initdb');
  const installed = ['/usr/lib/postgresql', '/opt/homebrew/opt', '/usr/local/opt']
    .filter(existsSync)
    .flatMap((root) =>
      readdirSync(root)
        .filter((name) => /^(postgresql@)?\d+$/.test(name))
        .sort()
        .reverse()
        .map((name) => join(root, name, 'bin')),
    );
  const fits = (folder: string): boolean => {
    if (!existsSync(join(folder, 'postgres'))) return false;
    return (
      !major || spawnSync(join(folder, 'postgres'), ['--version']).stdout.toString().includes(`) ${major}.`)
    );
  };
  return [...(linked ? [dirname(realpathSync(linked))] : []), ...installed].find(fits) ?? null;
}

interface Owner {
  uid: number;
  gid: number;
}

/** PostgreSQL refuses to run as root, so root runs it as the account that its package made. */
export function clusterOwner(): Owner | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const account = spawnSync('id', ['postgres']).status === 0 ? 'postgres' : 'nobody';
  const id = (flag: string): number => Number(spawnSync('id', [flag, account]).stdout.toString());
  return { uid: id('-u'), gid: id('-g') };
}

/** Another account could not walk down root's private folders, so it is handed the cluster's folder already open. */
function accessTo(
  cluster: string,
  owner: Owner | undefined,
): { path: string; descriptor: number; options: ServerSpec['options'] } {
  return {
    path: owner ? '/proc/self/fd/3' : cluster,
    descriptor: openSync(cluster, 'r'),
    options: { ...owner, cwd: '/', env: { PATH: process.env.PATH, LC_ALL: 'C' } },
  };
}

/** Built aside and renamed, so that a kill half way leaves no half-made cluster. */
function createCluster(programs: string, cluster: string, owner: Owner | undefined): void {
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  if (owner) chownSync(draft, owner.uid, owner.gid);
  const { path, descriptor, options } = accessTo(draft, owner);
  const flags = ['-U', 'sanad', '--auth-local=trust', '--auth-host=reject', '-E', 'UTF8', '--locale=C'];
  const { status, stderr } = spawnSync(join(programs, 'initdb'), ['-D', path, ...flags], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe', descriptor],
  });
  closeSync(descriptor);
  if (status !== 0) throw new Error(`PostgreSQL could not create ${cluster}: ${String(stderr).trim()}`);
  renameSync(draft, cluster);
}

async function acceptsConnections(url: string): Promise<boolean> {
  const client = new Client(url);
  try {
    await client.connect();
    await client.end();
    return true;
  } catch {
    return false;
  }
}
