import type { Page } from '@sanad/http';
import type { AlertView, Tried } from '@sanad/reconciliation';
import { ApiClient, type ApiOptions } from '../api-client';
import { printLines, printTable } from '../print-table';

export async function listAlerts(options: ApiOptions): Promise<void> {
  const page = await (
    await ApiClient.find(options)
  ).call<Page<AlertView> & { channels: string[] }>('GET', '/v1/alerts');
  if (options.json) {
    console.log(JSON.stringify(page));
    return;
  }
  const { channels, data } = page;
  console.log(
    channels.length > 0
      ? `Alerts go by ${channels.join(' and ')}.`
      : 'Alerts go nowhere. Set SANAD_ALERT_EMAIL and SANAD_SMTP_URL, or SANAD_ALERT_WEBHOOK_URL.',
  );
  if (data.length > 0)
    printTable(
      ['SINCE', 'CAUSE', 'DELIVERED BY', 'MESSAGE', ''],
      data.map(({ created_at, cause, delivered, subject, error }) => [
        String(created_at),
        cause,
        delivered.join(', ') || null,
        subject ?? 'being gathered',
        error ?? '',
      ]),
    );
}

/** Exits non-zero unless every channel took it. */
export async function testAlerts(options: ApiOptions): Promise<void> {
  const { tried } = await (await ApiClient.find(options)).call<{ tried: Tried }>('POST', '/v1/alerts/test');
  if (options.json) console.log(JSON.stringify(tried));
  else printLines(tried.map(({ channel, error }) => `${channel}: ${error ?? 'delivered'}`));
  if (tried.some(({ error }) => error !== null)) process.exitCode = 1;
}
