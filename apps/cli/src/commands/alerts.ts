import type { Page } from '@sanad/http';
import type { AlertView, Tried } from '@sanad/reconciliation';
import { ApiClient, type ApiOptions } from '../api-client';
import { printJson, printLines, printTable } from '../print';

export async function listAlerts(options: ApiOptions): Promise<void> {
  const api = await ApiClient.find(options);
  const page = await api.call<Page<AlertView> & { channels: string[] }>('GET', '/v1/alerts');
  if (options.json) {
    printJson(page);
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
  if (options.json) printJson(tried);
  else printLines(tried.map(({ channel, error }) => `${channel}: ${error ?? 'delivered'}`));
  if (tried.some(({ error }) => error !== null)) process.exitCode = 1;
}

export async function printAlertSecret(options: ApiOptions): Promise<void> {
  const reply = await (await ApiClient.find(options)).call<{ secret: string }>('GET', '/v1/alerts/secret');
  if (options.json) printJson(reply);
  else console.log(reply.secret);
}
