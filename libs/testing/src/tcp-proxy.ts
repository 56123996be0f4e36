import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type NetConnectOpts, type Socket } from 'node:net';

/** Stands between a client and a server of ours on this machine, so that a test can cut the line. */
export class TcpProxy {
  /** Sees what each client sends, and may end that connection just before the server gets it, or just after. */
  snips: (chunk: Buffer) => 'before' | 'after' | undefined = () => undefined;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((client) => this.accept(client));
  private isCut = false;

  private constructor(private readonly target: NetConnectOpts) {}

  /** A way to the private PostgreSQL of `databaseUrl`, and the URL that takes it. */
  static async toPostgres(databaseUrl: string): Promise<{ proxy: TcpProxy; url: string }> {
    const { searchParams, pathname } = new URL(databaseUrl);
    const proxy = new TcpProxy({ path: `${searchParams.get('host') ?? ''}/.s.PGSQL.5432` });
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return {
      proxy,
      url: `postgres://sanad@127.0.0.1:${(proxy.server.address() as AddressInfo).port}${pathname}`,
    };
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
  }

  restore(): void {
    this.isCut = false;
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.server.close(), 'close');
  }

  private accept(client: Socket): void {
    if (this.isCut) {
      client.destroy();
      return;
    }
    const upstream = connect(this.target);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      this.sockets.add(from);
      from
        .setNoDelay()
        .on('error', () => to.destroy())
        .on('close', () => {
          this.sockets.delete(from);
          to.destroy();
        });
    }
    upstream.pipe(client);
    client.on('data', (chunk: Buffer) => {
      const snip = this.snips(chunk);
      if (snip !== 'before') upstream.write(chunk);
      if (snip) client.destroy();
    });
  }
}
