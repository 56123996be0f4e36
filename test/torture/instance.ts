import { NodeProcess } from '@sanad/testing';
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

/** One process of Sanad's, started again whenever it ends, as a supervisor would. */
export class Instance {
  /** What it last printed, each time that it ended by itself after it had been ready. */
  readonly crashes: string[] = [];
  isReady = false;
  private process?: NodeProcess;
  private wasKilled = false;
  private isStopping = false;
  private readonly supervising: Promise<void>;

  constructor(
    readonly name: string,
    args: string[],
    settings: Record<string, string>,
    logFile: string,
  ) {
    this.supervising = this.supervise(args, settings, logFile);
  }

  kill(): void {
    this.wasKilled = true;
    this.process?.signal('SIGKILL');
  }

  async pause(ms: number): Promise<void> {
    const { process } = this;
    process?.signal('SIGSTOP');
    await setTimeout(ms);
    process?.signal('SIGCONT');
  }

  stop(): Promise<void> {
    this.isStopping = true;
    this.kill();
    return this.supervising;
  }

  private async supervise(args: string[], settings: Record<string, string>, logFile: string): Promise<void> {
    while (!this.isStopping) {
      const process = (this.process = new NodeProcess(args, settings));
      this.wasKilled = false;
      this.isReady = await process.ready().then(
        () => true,
        () => false,
      );
      await process.exited;
      this.noteExit(process, logFile);
      await setTimeout(200);
    }
  }

  private noteExit({ stdout, stderr }: NodeProcess, logFile: string): void {
    if (this.isReady && !this.wasKilled) this.crashes.push(stderr.slice(-2_000));
    this.isReady = false;
    appendFileSync(logFile, stdout + stderr);
  }
}
