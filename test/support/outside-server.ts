import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Stands in, on loopback, for a collector or registry that a user would run. `answer` gives the JSON, or nothing for 404. */
export async function outsideServer(answer) {
  const server = createServer(async (request, response) => {
    const reply = answer(request, await text(request));
    response
      .writeHead(reply ? 200 : 404, { 'content-type': 'application/json' })
      .end(JSON.stringify(reply ?? {}));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
