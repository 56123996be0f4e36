import type { LostTime } from '@sanad/contracts';
import { isListening, socketFolder } from '@sanad/local-servers/sockets';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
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
  /** The keys that came from the environment, which a backup leaves out. */
  environmentKeys: Exclude<KeyName, 'webhook'>[];
  /** Of the encryption keys in use, for a restore to check. */
  keyFingerprints: { current: string; previous?: string };
  pids: { sanad: number; postgres?: number; kafka?: number };
}

interface Occupant {
  /** A socket that answers exactly as long as the occupant lives, which a pid cannot promise. */
  pulse: string;
  running?: Running;
}

export type KeyName = 'admin' | 'internal' | 'encryption' | 'previous-encryption' | 'webhook';

const newKey = (): string => randomBytes(32).toString('base64url');

const LOST_TIME = 'lost-time';
const IN_USE = 'in-use';

export interface FolderOptions {
  data?: string;
  demo?: boolean;
}

let hasNamedDemo = false;

/** On standard error, so that JSON output stays whole. */
function sayItIsTheDemo(): void {
  if (!hasNamedDemo) console.error('This is the demo. Its store and its orders are simulated.');
  hasNamedDemo = true;
}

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

  /** The installation that a command is for. Unless it asks for the demo, it gets that only where there is no real one. */
  static async running(options: FolderOptions): Promise<{ folder: DataFolder; running: Running }> {
    const [real, demo] = [new DataFolder(options.data, false), new DataFolder(options.data, true)];
    const folder = options.demo || !real.holdsRealData ? demo : real;
    const occupant = await folder.liveOccupant();
    if (!occupant && options.demo)
      throw new Error(`The demo is not running in ${demo.path}. Start it with "sanad up --demo"`);
    if (!occupant) {
      const orDemo = (await demo.liveOccupant()) ? '. Its demo is running: add --demo to act on that' : '';
      throw new Error(
        `Sanad is not running in ${real.path}. Start it with "sanad up", or name its folder with --data${orDemo}`,
      );
    }
    if (!occupant.running) throw new Error(`Sanad is still starting in ${folder.path}`);
    if (folder.isDemo) sayItIsTheDemo();
    return { folder, running: occupant.running };
  }

  get holdsRealData(): boolean {
    const signs = [IN_USE, 'running.json', 'postgres', 'admin.key', 'internal.key', 'encryption.key'];
    return !this.isDemo && signs.some((name) => existsSync(join(this.path, name)));
  }

  /** With its keys and its databases elsewhere, an installation would leave no other sign once it has stopped. */
  markInUse(): void {
    writeWhole(join(this.path, IN_USE), '', renameSync);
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
    const sockets = socketFolder();
    const pulse = join(sockets.path, 'pulse');
    const server = createServer((socket) => socket.destroy()).listen(pulse);
    await once(server, 'listening');
    const stopPulse = (): void => {
      server.close();
      sockets.remove();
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

  private async liveOccupant(): Promise<Occupant | undefined> {
    const last = this.lastOccupant();
    return last && (await isListening({ path: last.pulse })) ? last : undefined;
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
