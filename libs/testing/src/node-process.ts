import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';

/** The developer's own settings must never steer a test to a real server. */
const OWN_SETTINGS = /^(SANAD_|SALLA_|OTEL_|DATABASE_URL|KAFKA_BROKERS|SCHEMA_REGISTRY_URL|NODE_ENV|npm_)/;

export function cleanEnv(settings: Record<string, string> = {}): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name))),
    // Nothing listens here, so a test that gives no simulator can never reach Salla.
    SALLA_API_URL: 'http://127.0.0.1:2/admin/v2',
    ...settings,
  };
}

/** A Node program that a test or benchmark runs, with all that it printed. */
export class NodeProcess {
  stdout = '';
  stderr = '';
  readonly exited: Promise<number | null>;
  private readonly child: ChildProcessWithoutNullStreams;

  constructor(args: string[], settings?: Record<string, string>) {
    this.child = spawn(process.execPath, args, { env: cleanEnv(settings) });
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(() => this.child.exitCode);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** The URL in its `ready` line. */
  ready(): Promise<string> {
    return new Promise((resolve, reject) => {
      const look = (): void => {
        const url = /^ready (\S+)$/m.exec(this.stdout)?.[1];
        if (url) resolve(url);
        else this.child.stdout.once('data', look);
      };
      look();
      void this.exited.then(() => reject(new Error(`It exited before it was ready:\n${this.stderr}`)));
    });
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}
