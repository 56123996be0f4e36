import type { FastifyInstance } from 'fastify';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/**
 * Lets a server that is stopping finish the requests that it has wholly received, and closes every other connection at
 * once. Node would wait for a client that has sent half a request, and no longer times it out by then.
 */
export function closeConnectionsOnStop(app: FastifyInstance): void {
  /** Each connection's requests that have yet to be answered. */
  const connections = new Map<Socket, Set<IncomingMessage>>();
  let isStopping = false;

  const closeUnlessBusy = (socket: Socket): void => {
    if (![...(connections.get(socket) ?? [])].some(({ complete }) => complete)) socket.destroy();
  };
  app.server.on('connection', (socket: Socket) => {
    if (isStopping) return void socket.destroy();
    connections.set(socket, new Set());
    socket.once('close', () => connections.delete(socket));
  });
  app.server.prependListener('request', (request: IncomingMessage, response: ServerResponse) => {
    const { socket } = request;
    connections.get(socket)?.add(request);
    response.once('close', () => {
      connections.get(socket)?.delete(request);
      if (isStopping) closeUnlessBusy(socket);
    });
  });
  app.addHook('preClose', (done) => {
    isStopping = true;
    for (const socket of connections.keys()) closeUnlessBusy(socket);
    done();
  });
}
