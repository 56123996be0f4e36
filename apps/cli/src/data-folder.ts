import type { LostTime } from '@sanad/contracts';
import { isListening } from '@sanad/local-servers';
import { Sealer } from '@sanad/secrets';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { readLostTime, writeLostTime } from './backup/lost-time';
import { whyFull } from './disk-space';

/** How the other commands find a running `sanad up`. It holds no password. */
export interface Running {
  url: string;
  ingressUrl: string;
  /** Null on the embedded bus. */
  kafkaBrokers: string[] | null;
  /** Null when the databases are at DATABASE_URL. */
  privateDatabaseUrl: string | null;
  /** Lets a backup check that it has the encryption key that is in use. */
  keyFingerprint: string;
  pids: { sanad: number; postgres?: number; kafka?: number };
}

interface Occupant {
  /** A socket that answers exactly as long as the occupant lives, which a pid cannot promise. */
  pulse: string;
  running?: Running;
}

export type KeyName = 'admin' | 'internal' | 'encryption' | 'previous-encryption' | 'webhook';

export const fingerprintOf = (key: string): string => new Sealer({ current: key }, 'backup').fingerprint;

const newKey = (): string => randomBytes(32).toString('base64url');

const LOST_TIME = 'lost-time';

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
    const file = this.keyFile(name);
    if (!existsSync(file)) writeWhole(file, `${newKey()}\n`, linkSync);
    return readFileSync(file, 'utf8').trim();
  }

  keyIfAny(name: KeyName): string | undefined {
    return existsSync(this.keyFile(name)) ? this.key(name) : undefined;
  }

  replaceKey(name: KeyName, key = newKey()): void {
    writeWhole(this.keyFile(name), `${key}\n`, renameSync);
  }

  /** Set if it has come from a backup. */
  get lostTime(): LostTime | undefined {
    const file = join(this.path, LOST_TIME);
    return existsSync(file) ? readLostTime(readFileSync(file, 'utf8').trim(), file) : undefined;
  }

  noteRestore(lost: LostTime): void {
    writeWhole(join(this.path, LOST_TIME), `${writeLostTime(lost)}\n`, renameSync);
  }

  /** Takes the folder for this process, or refuses if another has it. */
  async occupy(): Promise<{ announce(running: Running): void; leave(): void }> {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    const fullness = whyFull(this.path);
    if (fullness) throw new Error(fullness);
    const pulse = join(mkdtempSync('/tmp/sanad-'), 'pulse');
    const server = createServer((socket) => socket.destroy()).listen(pulse);
    await once(server, 'listening');
    const stopPulse = (): void => {
      server.close();
      rmSync(dirname(pulse), { recursive: true, force: true });
    };
    if (!(await this.claim({ pulse }))) {
      stopPulse();
      throw new Error(`Sanad is already running in ${this.path}`);
    }
    return {
      announce: (running) => writeWhole(this.occupantFile, JSON.stringify({ pulse, running }), renameSync),
      leave: () => {
        rmSync(this.occupantFile, { force: true });
        stopPulse();
      },
    };
  }

  private async claim(occupant: Occupant): Promise<boolean> {
    const last = this.lastOccupant();
    if (last && (await isListening({ path: last.pulse }))) return false;
    // A dead occupant is cleared, unless another start has just taken its place.
    if (last && this.lastOccupant()?.pulse === last.pulse) rmSync(this.occupantFile, { force: true });
    try {
      writeWhole(this.occupantFile, JSON.stringify(occupant), linkSync);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
  }

  private lastOccupant(): Occupant | undefined {
    return existsSync(this.occupantFile)
      ? (JSON.parse(readFileSync(this.occupantFile, 'utf8')) as Occupant)
      : undefined;
  }
}

/** The file appears whole or not at all. `renameSync` replaces one that exists, and `linkSync` refuses to. */
function writeWhole(file: string, content: string, place: (from: string, to: string) => void): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  try {
    place(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
