import { sallaHeaders, type WebhookSecurity } from '@sanad/salla';
import { messageOf } from '@sanad/telemetry/message-of';
import { required } from './settings';

/** Posts a body as Salla would, and returns what ingress made of it. Throws if it was not acknowledged. */
export async function postWebhook(
  ingressUrl: string,
  body: Buffer,
  { strategy, secrets }: WebhookSecurity,
  moreHeaders: Record<string, string> = {},
): Promise<string> {
  const signed = sallaHeaders(body, strategy, required(secrets[0], 'SALLA_WEBHOOK_SECRET'));
  const headers = { ...signed, ...moreHeaders };
  const reply = await fetch(new URL('/webhooks/salla', ingressUrl), { method: 'POST', headers, body }).catch(
    (error: unknown) => {
      throw new Error(`No answer from ${ingressUrl}: ${messageOf(error)}`);
    },
  );
  const answer = (await reply.json().catch(() => ({}))) as { outcome?: string; detail?: string };
  if (reply.status !== 200 || !answer.outcome)
    throw new Error(`${reply.status} ${answer.detail ?? reply.statusText}`);
  return answer.outcome;
}
