import type { WarehouseCommand, WarehouseReport } from '@sanad/contracts';
import { setTimeout } from 'node:timers/promises';
import type { ReferenceWarehouse } from './warehouse';

const IDLE_MS = 200;
const AFTER_FAILURE_MS = 1_000;
const REPORTS_AT_ONCE = 250;

export interface Gateway {
  url: string;
  key: string;
  storeId: string;
}

/** Sanad will never take that request, however often it is sent. */
class Refused extends Error {}

async function call({ url, key, storeId }: Gateway, path: string, body?: object): Promise<unknown> {
  const reply = await fetch(`${url}/v1/stores/${storeId}/warehouses/${path}`, {
    headers: { authorization: `Bearer ${key}`, ...(body && { 'content-type': 'application/json' }) },
    // The API takes no nulls.
    ...(body && {
      method: 'POST',
      body: JSON.stringify(body, (_name, value: unknown) => value ?? undefined),
    }),
  });
  if (reply.ok) return reply.json();
  const message = `Sanad answered ${reply.status}: ${await reply.text()}`;
  throw reply.status === 404 || reply.status === 422 ? new Refused(message) : new Error(message);
}

/** A request is taken whole or not at all, so after a refusal the reports go singly, and only the one at fault is dropped. */
async function deliver({ location, unsent }: ReferenceWarehouse, gateway: Gateway): Promise<void> {
  const post = (reports: WarehouseReport[]): Promise<unknown> =>
    call(gateway, `${location}/reports`, {
      reports: reports.map((report) => ({ ...report, location: null })),
    });
  for (let atOnce = REPORTS_AT_ONCE; unsent.length > 0;) {
    const reports = unsent.slice(0, atOnce);
    try {
      await post(reports);
      unsent.splice(0, reports.length);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      atOnce = 1;
      if (reports.length > 1) continue;
      unsent.shift();
      throw error;
    }
  }
}

/** Answers one page of commands, moves every job one step, and gives the number of reports that this made. */
export async function takeTurn(warehouse: ReferenceWarehouse, gateway: Gateway): Promise<number> {
  await deliver(warehouse, gateway);
  const page = await call(gateway, `${warehouse.location}/commands?limit=200`);
  // Commands come before work, so that a stop finds as little gone as it can.
  const answers = (page as { data: WarehouseCommand[] }).data.flatMap((command) =>
    warehouse.receive(command),
  );
  const made = warehouse.unsent.push(...answers, ...warehouse.work());
  await deliver(warehouse, gateway);
  return made;
}

export async function serveOverHttp(
  warehouse: ReferenceWarehouse,
  gateway: Gateway,
  until: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  while (!until.aborted) {
    try {
      if ((await takeTurn(warehouse, gateway)) === 0) await setTimeout(IDLE_MS);
    } catch (error) {
      onError(error);
      await setTimeout(AFTER_FAILURE_MS);
    }
  }
}
