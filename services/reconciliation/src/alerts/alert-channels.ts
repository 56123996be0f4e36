import { pin } from '@sanad/database';
import { newSecret, signatureHeaders } from '@sanad/secrets';
import { messageOf } from '@sanad/telemetry';
import { createTransport } from 'nodemailer';
import type { DataSource } from 'typeorm';
import type { AlertSettings } from '../reconciliation-settings';
import type { AlertMessage } from './message';

const TIMEOUT_MS = 10_000;

type Send = (message: AlertMessage) => Promise<void>;

const byWebhook =
  (url: string, secret: Buffer): Send =>
  async (message) => {
    const body = JSON.stringify(message);
    const reply = await fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'idempotency-key': message.id,
        ...signatureHeaders(message.id, body, [secret], new Date()),
      },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await reply.body?.cancel();
    if (!reply.ok) throw new Error(`The endpoint answered ${reply.status}`);
  };

function byEmail({ smtpUrl, from, to }: NonNullable<AlertSettings['email']>): Send {
  const { username, hostname } = new URL(smtpUrl);
  const transport = createTransport({
    url: smtpUrl,
    // A password does not cross a network in the clear.
    requireTLS: username !== '' && !['localhost', '127.0.0.1', '[::1]'].includes(hostname),
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  return async ({ id, subject, text }) => {
    await transport.sendMail({ from, to, subject, text, messageId: `<${id}@${from.split('@')[1] ?? ''}>` });
  };
}

/** Where the operator has asked for alerts to go. */
export class AlertChannels {
  private readonly senders = new Map<string, Send>();

  private constructor(
    { webhookUrl, email }: AlertSettings,
    readonly webhookSecret: Buffer,
  ) {
    if (webhookUrl) this.senders.set('webhook', byWebhook(webhookUrl, webhookSecret));
    if (email) this.senders.set('email', byEmail(email));
  }

  static async open(settings: AlertSettings, database: DataSource): Promise<AlertChannels> {
    const stored = await pin(database, 'alert webhook secret', newSecret().toString('base64'));
    return new AlertChannels(settings, settings.webhookSecret ?? Buffer.from(stored, 'base64'));
  }

  get names(): string[] {
    return [...this.senders.keys()];
  }

  /** To each channel that does not have it yet. One that fails holds up no other. */
  send(
    message: AlertMessage,
    delivered: string[] = [],
  ): Promise<{ channel: string; error: string | null }[]> {
    const owed = [...this.senders].filter(([channel]) => !delivered.includes(channel));
    return Promise.all(
      owed.map(async ([channel, send]) => ({
        channel,
        error: await send(message).then(() => null, messageOf),
      })),
    );
  }
}
