import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

/** Long enough for a killed run's server to finish stopping and let go of its files. */
const KEEP_TRYING_MS = 20_000;
const RESTART_PAUSE_MS = 200;
const STOP_GRACE_MS = 20_000;

/**
 * A shell script that execs the server, beside a watcher that stops the server when our end of its stdin closes. Even a
 * SIGKILL of Sanad then leaves no server running, and no later run has to identify a stale pid.
 */
const TETHER =
  'signal=$1; shift; exec 9<&0; ( (read -r _ <&9; kill -s "$signal" $$) >/dev/null 2>&1 & ); exec "$@" 9<&- </dev/null';

export interface ServerSpec {
  name: string;
  command: string[];
  options: Pick<SpawnOptions, 'uid' | 'gid' | 'env' | 'cwd'>;
  /** Handed to the server as descriptor 3. */
  descriptor?: number;
  logFile: string;
  stopSignal: 'INT' | 'TERM';
  isReady(): Promise<boolean>;
}

/** A server that runs as long as we do, and is started again if it dies. */
export class ServerProcess {
  private child: ChildProcess | undefined;
  private stopping = false;
  private lastExitAt = 0;
  private readonly supervising: Promise<void>;

  private constructor(private readonly spec: ServerSpec) {
    this.supervising = this.supervise();
  }

  static async start(spec: ServerSpec): Promise<ServerProcess> {
    const server = new ServerProcess(spec);
    const giveUpAt = Date.now() + KEEP_TRYING_MS;
    // A server that stays up is waited for however long its crash recovery takes.
    while (!(await spec.isReady())) {
      if (server.lastExitAt > giveUpAt) {
        await server.stop();
        const lastLines = readFileSync(spec.logFile, 'utf8').trimEnd().split('\n').slice(-3).join('\n');
        throw new Error(`${spec.name} did not start. The end of ${spec.logFile}:\n${lastLines}`);
      }
      await setTimeout(25);
    }
    return server;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.child?.kill(`SIG${this.spec.stopSignal}`);
    const impatience = globalThis.setTimeout(() => this.child?.kill('SIGKILL'), STOP_GRACE_MS);
    await this.supervising;
    clearTimeout(impatience);
  }

  private async supervise(): Promise<void> {
    const { command, options, descriptor, logFile, stopSignal } = this.spec;
    while (!this.stopping) {
      const log = openSync(logFile, 'a', 0o600);
      // Detached, so that Ctrl-C reaches Sanad first and it can drain before its servers go.
      this.child = spawn('/bin/sh', ['-c', TETHER, 'sh', stopSignal, ...command], {
        ...options,
        detached: true,
        stdio: ['pipe', log, log, descriptor ?? 'ignore'],
      });
      closeSync(log);
      await once(this.child, 'exit');
      this.lastExitAt = Date.now();
      await this.pauseBeforeRestart();
    }
  }

  private async pauseBeforeRestart(): Promise<void> {
    if (!this.stopping) await setTimeout(RESTART_PAUSE_MS);
  }
}
