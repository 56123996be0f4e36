import type { PaymentCommand } from '@sanad/contracts';
import { setTimeout } from 'node:timers/promises';
import type { ReferenceProvider } from './provider';

const IDLE_MS = 100;
const AFTER_FAILURE_MS = 1_000;

export interface Gateway {
  url: string;
  key: string;
  storeId: string;
}

/** Answers one page of commands, and gives their number. A command stays listed until its report is in, so none is lost. */
export async function answerWaiting(
  provider: ReferenceProvider,
  { url, key, storeId }: Gateway,
): Promise<number> {
  async function call(path: string, body?: object): Promise<unknown> {
    const reply = await fetch(`${url}/v1/stores/${storeId}/payment-providers/${provider.id}/${path}`, {
      headers: { authorization: `Bearer ${key}`, ...(body && { 'content-type': 'application/json' }) },
      // The API takes no nulls.
      ...(body && {
        method: 'POST',
        body: JSON.stringify(body, (_name, value: unknown) => value ?? undefined),
      }),
    });
    if (!reply.ok) throw new Error(`Sanad answered ${reply.status}: ${await reply.text()}`);
    return reply.json();
  }

  const { data } = (await call('commands?limit=200')) as { data: PaymentCommand[] };
  const reports = data.flatMap((command) => {
    const report = provider.answer(command);
    return report ? { ...report, provider: null, order_id: command.order_id } : [];
  });
  if (reports.length > 0) await call('reports', { reports });
  return reports.length;
}

export async function serveOverHttp(
  provider: ReferenceProvider,
  gateway: Gateway,
  until: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  while (!until.aborted) {
    try {
      if ((await answerWaiting(provider, gateway)) === 0) await setTimeout(IDLE_MS);
    } catch (error) {
      onError(error);
      await setTimeout(AFTER_FAILURE_MS);
    }
  }
}
