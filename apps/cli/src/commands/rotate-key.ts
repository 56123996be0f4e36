import type { SystemStatus } from '@sanad/contracts/api';
import { rmSync } from 'node:fs';
import { connect } from '../api/connect';
import { DataFolder } from '../data-folder';
import { readSettings } from '../settings';

interface RotateOptions {
  data?: string;
  finish?: boolean;
}

export async function rotateKey({ data, finish }: RotateOptions): Promise<void> {
  if (readSettings().encryptionKey)
    throw new Error(
      'The key is SANAD_ENCRYPTION_KEY. Put a new one there, and the old one in SANAD_ENCRYPTION_KEY_PREVIOUS',
    );
  await (finish ? dropPrevious(data) : replaceKey(data));
}

/** Only while Sanad is stopped, so that one which is running has always learned of the new key. */
async function replaceKey(data: string | undefined): Promise<void> {
  const folder = new DataFolder(data, false);
  const key = folder.keyIfAny('encryption');
  if (!key) throw new Error(`There is no ${folder.keyFile('encryption')}`);
  const occupancy = await folder.occupy();
  try {
    if ((folder.keyIfAny('previous-encryption') ?? key) !== key)
      throw new Error('The last rotation is not finished. Start Sanad, and run "sanad rotate-key --finish"');
    folder.replaceKey('previous-encryption', key);
    folder.replaceKey('encryption');
  } finally {
    occupancy.leave();
  }
  console.log('There is a new encryption key. Start Sanad, and then run "sanad rotate-key --finish".');
}

/** A message that waits, or is parked, may be sealed with it too. */
function whyStillNeeded(service: SystemStatus['services'][number]): string | null {
  if ('error' in service) return 'is down';
  const { name, findings, outbox, consumer, dead_letters } = service;
  if (findings.some(({ kind }) => kind === 'key_rotating')) return 'is still sealing its data again';
  if (name === 'ingress' && outbox.pending > 0) return 'has messages to send';
  if (name !== 'stores' && name !== 'shipments') return null;
  return consumer?.lag !== 0 ? 'has messages to read' : dead_letters > 0 ? 'has dead letters' : null;
}

async function dropPrevious(data: string | undefined): Promise<void> {
  const { folder } = await DataFolder.running({ data });
  if (!folder.keyIfAny('previous-encryption')) throw new Error('No rotation is under way');
  const { services } = await (await connect({ data })).call('GET /v1/status');
  for (const service of services) {
    const why = whyStillNeeded(service);
    if (why)
      throw new Error(
        `The previous key may still be needed: the ${service.name} service ${why}. Try again later`,
      );
  }
  rmSync(folder.keyFile('previous-encryption'));
  console.log('The previous key has been deleted. Backups from before now still hold it.');
}
