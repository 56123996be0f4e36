import { randomInt } from 'node:crypto';
import { once } from 'node:events';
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
