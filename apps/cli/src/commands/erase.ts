import type { Erased } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import { goesAhead } from '../agrees';
import { type ApiOptions, connect, connectToStore, type StoreOptions } from '../api/connect';
import { findOrderId, orderNumbers } from '../api/find-order';
import { printJson } from '../print';

interface EraseOptions extends StoreOptions {
  customer?: string;
  order?: string;
  reason: string;
  actor: string;
  yes?: boolean;
}

export async function eraseDetails(options: EraseOptions): Promise<void> {
  const { customer, order, reason, actor, json } = options;
  if ((customer ?? order) === undefined) throw new Error('Say whose, with --customer or --order');
  const { api } = await connectToStore(options);
  const order_id = await findOrderId(api, order);
  const erase = (preview: boolean): Promise<Erased> =>
    api.call('POST /erasures', {
      query: { preview },
      body: {
        customer_id: customer,
        order_id,
        reason,
        actor,
      },
    });
  const found = await erase(true);
  const numberOf = await orderNumbers(api, json ? [] : found.orders);
  const inWords = ({ orders }: Erased): string =>
    `${orders.length} order${orders.length === 1 ? '' : 's'}${orders.length > 0 ? `: ${orders.map(numberOf).join(', ')}` : ''}`;

  if (!json) console.log(`Names, phones, e-mails and addresses would go for good from ${inWords(found)}.`);
  const isAgreed = await goesAhead(options);
  const erased = isAgreed ? await erase(false) : found;
  if (json) printJson({ ...erased, preview: !isAgreed });
  else if (isAgreed) console.log(`Erased from ${inWords(erased)}.`);
}

export async function eraseStore(
  id: string,
  options: ApiOptions & { lift?: boolean; yes?: boolean },
): Promise<void> {
  const api = (await connect(options)).forStore(id);
  if (options.lift) {
    const lifted = await api.call('DELETE /erasure');
    console.log(options.json ? JSON.stringify(lifted) : `Store ${id} can be connected again.`);
    return;
  }
  // JSON has no preview to show here, and silence would read as success.
  if (options.json && !options.yes) throw new Error('Nothing was erased. With --json, add --yes');
  if (!options.json)
    console.log(
      `All that Sanad holds of store ${id} would go for good: orders, journals, stock, shipments, tokens and keys.`,
    );
  if (!(await goesAhead(options))) return;
  let erasure = await api.call('PUT /erasure');
  while (erasure.state === 'running') erasure = await setTimeout(500).then(() => api.call('GET /erasure'));
  console.log(
    options.json ? JSON.stringify(erasure) : `Store ${id} has been erased, and its webhooks are dropped.`,
  );
}
