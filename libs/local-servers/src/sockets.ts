import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer, type NetConnectOpts } from 'node:net';

const PORT_TRIES = 20;

export async function isListening(address: NetConnectOpts): Promise<boolean> {
  const socket = connect(address);
  const connected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}

/**
 * A socket's path is limited to about 100 bytes, so it cannot live under a folder that the user chose. A watcher removes
 * this one when our end of its stdin closes, so even a SIGKILL leaves none behind.
 */
export function socketFolder(): { path: string; remove: () => void } {
  const path = mkdtempSync('/tmp/sanad-');
  const watcher = spawn('/bin/sh', ['-c', 'read -r _; rm -rf -- "$1"', 'sh', path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.unref();
  return {
    path,
    remove: () => {
      rmSync(path, { recursive: true, force: true });
      watcher.kill();
    },
  };
}

/** Below the ports that the system hands out, so that nothing is given it before its server has started. */
export async function freePort(draw = (): number => randomInt(20_000, 32_768)): Promise<number> {
  for (let tries = 1; ; tries++) {
    const port = draw();
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if (tries === PORT_TRIES) throw error;
    }
  }
}
