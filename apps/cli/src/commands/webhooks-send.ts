import { messageOf } from '@sanad/telemetry/message-of';
import { readFile } from 'node:fs/promises';
import { DataFolder, type FolderOptions } from '../data-folder';
import { postWebhook } from '../post-webhook';
import { readSettings, required, webhooksFor } from '../settings';

const MEANINGS: Record<string, string> = {
  translated: 'accepted',
  repeat: 'accepted; these bytes had come before',
  ignored: 'accepted and kept; Sanad has no use for this event',
  parked: 'accepted and parked; "sanad dead-letters list" has the cause',
};

/** Exits non-zero unless every file was acknowledged. */
export async function sendWebhooks(
  files: string[],
  options: FolderOptions & { url?: string },
): Promise<void> {
  let { webhooks } = readSettings();
  let { url } = options;
  if (url === undefined) {
    const { folder, running } = await DataFolder.running(options);
    url = running.ingressUrl;
    webhooks = webhooksFor(folder, webhooks);
  }
  required(webhooks.secrets[0], 'SALLA_WEBHOOK_SECRET');

  for (const file of files) {
    try {
      const outcome = await postWebhook(url, await readFile(file), webhooks);
      console.log(`${file}: 200 ${MEANINGS[outcome] ?? outcome}`);
    } catch (error) {
      console.error(`${file}: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}
