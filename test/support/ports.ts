import { freePort } from '@sanad/local-servers';

const PORTS_EACH = 1_000;
const first = 10_000 + (Number(process.env.JEST_WORKER_ID) % 10) * PORTS_EACH;
let drawn = Math.floor(Math.random() * PORTS_EACH);

/** A port is unbound while its process starts or restarts, so each worker counts through a range of its own. */
export const testPort = () => freePort(() => first + (drawn++ % PORTS_EACH));
