import { isListening } from '@sanad/local-servers';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** How the other commands find a running `sanad up`. It holds no password. */
export interface Running {
  url: string;
  ingressUrl: string;
  /** Null on the embedded bus. */
  kafkaBrokers: string[] | null;
  /** Null when the databases are at DATABASE_URL. */
  privateDatabaseUrl: string | null;
  pids: { sanad: number; postgres?: number; kafka?: number };
}

interface Occupant {
  /** A socket that answers exactly as long as the occupant lives, which a pid cannot promise. */
  pulse: string;
  running?: Running;
}

type KeyName = 'admin' | 'internal' | 'encryption' | 'webhook';

/** Where one installation keeps its keys and, unless they are elsewhere, its databases and its Kafka. */
export class DataFolder {
  readonly path: string;
  private readonly occupantFile: string;

  constructor(
    root: string | undefined,
    readonly isDemo: boolean,
  ) {
    const base = resolve(
      root ?? join(process.env.XDG_DATA_HOME ?? join(homedir(), '.local', 'share'), 'sanad'),
    );
    this.path = isDemo ? join(base, 'demo') : base;
    this.occupantFile = join(this.path, 'running.json');
  }

  /** The installation that is running under `root`: the real one, or else its demo. */
  static async running(root: string | undefined): Promise<{ folder: DataFolder; running: Running }> {
    for (const folder of [new DataFolder(root, false), new DataFolder(root, true)]) {
      const occupant = folder.lastOccupant();
      if (!occupant || !(await isListening({ path: occupant.pulse }))) continue;
      if (!occupant.running) throw new Error(`Sanad is still starting in ${folder.path}`);
      return { folder, running: occupant.running };
    }
    throw new Error(
      `Sanad is not running in ${new DataFolder(root, false).path}. Start it with "sanad up", or name its folder with --data`,
    );
  }

  keyFile(name: KeyName): string {
    return join(this.path, `${name}.key`);
  }

  /** Made on first use. */
  key(name: KeyName): string {
    if (!existsSync(this.keyFile(name)))
      writeWhole(this.keyFile(name), `${randomBytes(32).toString('base64url')}\n`);
    return readFileSync(this.keyFile(name), 'utf8').trim();
  }

  /** Takes the folder for this process, or refuses if another has it. */
  async occupy(): Promise<{ announce(running: Running): void; leave(): void }> {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    const last = this.lastOccupant();
    if (last && (await isListening({ path: last.pulse })))
      throw new Error(`Sanad is already running in ${this.path}`);

    const pulse = join(mkdtempSync('/tmp/sanad-'), 'pulse');
    const server = createServer((socket) => socket.destroy()).listen(pulse);
    await once(server, 'listening');
    const write = (occupant: Occupant): void => writeWhole(this.occupantFile, JSON.stringify(occupant));
    write({ pulse });
    return {
      announce: (running) => write({ pulse, running }),
      leave: () => {
        rmSync(this.occupantFile, { force: true });
        server.close();
        rmSync(dirname(pulse), { recursive: true, force: true });
      },
    };
  }

  private lastOccupant(): Occupant | undefined {
    return existsSync(this.occupantFile)
      ? (JSON.parse(readFileSync(this.occupantFile, 'utf8')) as Occupant)
      : undefined;
  }
}

/** A crash leaves the old file or the new one, never a part. */
function writeWhole(file: string, content: string): void {
  writeFileSync(`${file}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
