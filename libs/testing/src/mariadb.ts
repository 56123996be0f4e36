import { isListening, onPath, requireProgram, ServerProcess } from '@sanad/local-servers';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface TestMariaDb {
  /** Root's, with no database chosen. */
  url: string;
  stop(): Promise<void>;
}

/** The real server with its default settings, in a folder that goes with it, reachable only through a private socket. */
export async function startMariaDb(): Promise<TestMariaDb> {
  const program = await requireProgram({
    name: 'MariaDB',
    // Debian keeps a helper of mariadb-install-db in the client's package.
    packages: {
      'apt-get': ['mariadb-server-core', 'mariadb-client-core'],
      dnf: ['mariadb-server'],
      brew: ['mariadb'],
    },
    find: () => onPath('my_print_defaults') && (onPath('mariadbd') ?? onPath('/usr/sbin/mariadbd')),
  });
  // A socket's path is limited to about 100 bytes, so it cannot live under TMPDIR.
  const folder = mkdtempSync('/tmp/sanad-');
  const socket = join(folder, 'mariadb.sock');
  const flags = ['--no-defaults', `--datadir=${join(folder, 'data')}`, `--user=${userInfo().username}`];
  await promisify(execFile)('mariadb-install-db', [
    ...flags,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  ]);
  const server = await ServerProcess.start({
    name: 'MariaDB',
    command: [program, ...flags, '--skip-networking', `--socket=${socket}`],
    options: { cwd: folder },
    logFile: join(folder, 'mariadb.log'),
    stopSignal: 'TERM',
    isReady: () => isListening({ path: socket }),
  });
  return {
    url: `mysql://root@localhost/?socketPath=${socket}`,
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
