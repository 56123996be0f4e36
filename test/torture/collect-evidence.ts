import type { Diary } from '@sanad/judge';
import type { SallaSimulator } from '@sanad/salla-simulator';

interface Envelope {
  event: string;
  merchant: number;
  data: { id?: string; order?: { id: string } };
}

/** An order's id has too many digits for a number. */
const read = (body: string): Envelope => JSON.parse(body.replace(/"id":(\d{13,})/g, '"id":"$1"')) as Envelope;

/** Writes into each store's diary what the simulator sends and takes. */
export function keepDiaries(simulator: SallaSimulator, diaries: Diary[]): void {
  const diaryOf = (storeId: string | number) => diaries.find(({ truth }) => truth.id === String(storeId));
  simulator.webhooks.on('announced', (body) => {
    const { event, merchant, data } = read(body);
    const diary = diaryOf(merchant);
    diary?.noteHistory();
    if (event.startsWith('order.') && !diary?.webhooks.has(body))
      diary?.webhooks.set(body, { event, orderId: data.order?.id ?? data.id ?? '', isAcknowledged: false });
  });
  simulator.webhooks.on('acknowledged', (body) => {
    const webhook = diaryOf(read(body).merchant)?.webhooks.get(body);
    if (webhook) webhook.isAcknowledged = true;
  });
  simulator.on('answered', ({ storeId, method, path, status }) => {
    if (method !== 'GET' && status !== 401 && status !== 429) diaryOf(storeId)?.writes.push(path);
  });
}
