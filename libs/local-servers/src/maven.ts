import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onPath, requireProgram } from './system-packages';

const COPY_DEPENDENCIES = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';

export function requireJava(): Promise<string> {
  return requireProgram({
    name: 'Java 17 or later',
    packages: {
      'apt-get': ['default-jre-headless'],
      dnf: ['java-latest-openjdk-headless'],
      brew: ['openjdk'],
    },
    find: () => ['java', '/opt/homebrew/opt/openjdk/bin/java'].map(onPath).find(isJava17) ?? null,
  });
}

function isJava17(java: string | null): boolean {
  return (
    java !== null && Number(/version "(\d+)/.exec(spawnSync(java, ['-version']).stderr.toString())?.[1]) >= 17
  );
}

/** A folder with these `group:artifact:version` jars and all that they need, fetched by Maven on first use. */
export async function resolveJars(artifacts: string[]): Promise<string> {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'sanad');
  const jars = join(
    cache,
    `jars-${createHash('sha256').update(artifacts.join()).digest('hex').slice(0, 12)}`,
  );
  if (existsSync(jars)) return jars;

  await requireJava();
  const maven = await requireProgram({
    name: 'Maven',
    packages: { 'apt-get': ['maven'], dnf: ['maven'], brew: ['maven'] },
    find: () => onPath('mvn'),
  });
  console.error(`Fetching ${artifacts[0] ?? ''} from Maven Central…`);
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(`${jars}.`);
  try {
    writeFileSync(join(draft, 'pom.xml'), pomOf(artifacts));
    const flags = ['--batch-mode', '--quiet', '-DoutputDirectory=jars', '-DincludeScope=runtime'];
    const { status } = spawnSync(maven, [...flags, COPY_DEPENDENCIES], {
      cwd: draft,
      stdio: ['ignore', 2, 2],
    });
    if (status !== 0) throw new Error(`Maven could not fetch ${artifacts.join(', ')}`);
    if (!existsSync(jars)) renameSync(join(draft, 'jars'), jars);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return jars;
}

function pomOf(artifacts: string[]): string {
  const coordinates = (artifact: string): string => {
    const [group = '', name = '', version = ''] = artifact.split(':');
    return `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
  };
  const dependencies = artifacts
    .map((artifact) => `<dependency>${coordinates(artifact)}</dependency>`)
    .join('');
  return `<project><modelVersion>4.0.0</modelVersion>${coordinates('sanad:jars:1')}<packaging>pom</packaging>
    <dependencies>${dependencies}</dependencies></project>`;
}
