import { SIMULATED_HEADER } from '@sanad/salla';
import { CATALOGUE, DAY_MS, SallaSimulator } from '@sanad/salla-simulator';
import { createLogger } from '@sanad/telemetry';
import { runUntilStopped } from '../host/lifetime';
import { postWebhook } from '../post-webhook';
import { readSettings, required } from '../settings';

const ORDER_EVERY_MS = 10_000;
const UNITS = 1_000;

export interface SimulateOptions {
  port: number;
  store: number;
  orders: number;
  days: number;
  limit: number;
  install?: string;
}

export function simulate({ port, store: id, orders, days, limit, install }: SimulateOptions): Promise<never> {
  const { logLevel, webhooks } = readSettings();
  return runUntilStopped(createLogger(logLevel), async (onStop) => {
    const simulator = new SallaSimulator({ webhookRetryMs: ORDER_EVERY_MS });
    onStop(() => simulator.close());
    if (install) {
      const secret = required(webhooks.secrets[0], 'SALLA_WEBHOOK_SECRET');
      // Ingress refuses this for a real store, whose tokens and orders the simulator's would replace.
      const probe = { event: 'simulator.started', merchant: id, data: {} };
      await postWebhook(install, Buffer.from(JSON.stringify(probe)), webhooks, {
        [SIMULATED_HEADER]: 'true',
      });
      simulator.sendWebhooksTo({ url: `${install}/webhooks/salla`, secret });
    }
    const store = simulator.addStore({ id: String(id), callsPerMinute: limit });
    for (const product of CATALOGUE)
      for (const branch of store.branches) store.stock.set(product, branch.id, UNITS);
    store.addHistory(orders, Date.now() - days * DAY_MS, Date.now());
    const { apiUrl, clientId, clientSecret } = await simulator.listen(port);
    console.log(`ready ${apiUrl}

  SALLA_API_URL=${apiUrl} SALLA_CLIENT_ID=${clientId} SALLA_CLIENT_SECRET=${clientSecret} sanad up`);
    if (install) {
      await store.install();
      setInterval(() => store.place(), ORDER_EVERY_MS);
    } else {
      const { access_token, refresh_token } = store.grant();
      console.log(
        `  sanad stores add ${id} --test-store --access-token ${access_token} --refresh-token ${refresh_token} --sole-holder`,
      );
    }
  });
}
