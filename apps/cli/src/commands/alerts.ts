import { type ApiOptions, connect } from '../api/connect';
import { printJson, printLines, printResult, printTable } from '../print';

export async function listAlerts(options: ApiOptions): Promise<void> {
  const api = await connect(options);
  const page = await api.call('GET /v1/alerts');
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
        created_at,
        cause,
        delivered.join(', ') || null,
        subject ?? 'being gathered',
        error ?? '',
      ]),
    );
}

/** Exits non-zero unless every channel took it. */
export async function testAlerts(options: ApiOptions): Promise<void> {
  const { tried } = await (await connect(options)).call('POST /v1/alerts/test');
  if (options.json) printJson(tried);
  else printLines(tried.map(({ channel, error }) => `${channel}: ${error ?? 'delivered'}`));
  if (tried.some(({ error }) => error !== null)) process.exitCode = 1;
}

export async function printAlertSecret(options: ApiOptions): Promise<void> {
  const reply = await (await connect(options)).call('GET /v1/alerts/secret');
  printResult(reply, options, reply.secret);
}
