import {
  freePort,
  onPath,
  requireProgram,
  resolveJars,
  startLocalKafka,
  startLocalPostgres,
} from '@sanad/local-servers';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireCompose } from './compose';
import { DEBEZIUM_JARS } from './connect';
import { sized } from './servers';

declare global {
  var stopTestServers: () => Promise<void>;
}

/** Jest's global set-up: one PostgreSQL and one Kafka for the run. If they, or a browser, cannot be had, the run fails. */
export = async function startServers(): Promise<void> {
  const program = (name: string, ...otherNames: string[]): Promise<string> =>
    requireProgram({
      name,
      packages: { 'apt-get': [name], dnf: [name], brew: [name] },
      find: () => [name, ...otherNames].map(onPath).find(Boolean) ?? null,
    });
  await program('kcat');
  await program('curl');
  await program('hledger');
  // Here, since two test files cannot run the package manager at once.
  await program('prometheus');
  // Without either, only the tests of the deployment fail.
  if (onPath('micromamba')) requireCompose();
  await resolveJars(DEBEZIUM_JARS);
  await requireProgram({
    name: 'Python with venv',
    packages: { 'apt-get': ['python3-venv'], dnf: ['python3'], brew: ['python'] },
    find: () => spawnSync('python3', ['-c', 'import ensurepip']).status === 0 || null,
  });
  process.env.SANAD_TEST_BROWSER = await program('chromium', 'chromium-browser');

  // Every temporary folder of the run goes under this one, and goes with it.
  const folder = mkdtempSync(join(tmpdir(), 'sanad-tests-'));
  process.env.TMPDIR = folder;
  const postgres = await startLocalPostgres(folder, {
    // Autovacuum starts a process for each database in each nap, and a run leaves hundreds behind.
    autovacuum_naptime: sized(600, 60).toString(),
    max_connections: '600',
    // Only a power cut could tell. The tests that kill PostgreSQL run Sanad's own, with its own settings.
    fsync: sized(0, 1) ? 'on' : 'off',
  });
  const kafka = await startLocalKafka(folder, await freePort());
  process.env.SANAD_TEST_DATABASE_URL = postgres.url;
  process.env.SANAD_TEST_KAFKA = kafka.brokers.join();
  globalThis.stopTestServers = async () => {
    await Promise.all([postgres.stop(), kafka.stop()]);
    rmSync(folder, { recursive: true, force: true });
  };
};
