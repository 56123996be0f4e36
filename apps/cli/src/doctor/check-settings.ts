import { existsSync, statfsSync, statSync } from 'node:fs';
import type { DataFolder } from '../data-folder';
import type { Settings } from '../settings';
import { diagnose, type Diagnosis } from './diagnosis';

const GIB = 2 ** 30;
const SHORTEST_KEY = 32;

export function checkSettings({ webhooks, salla, adminKey, internalKey, alerts }: Settings): Diagnosis[] {
  const isShort = (key: string | undefined): boolean => key !== undefined && key.length < SHORTEST_KEY;
  const random = 'Use random characters, such as those of "openssl rand -base64 32"';
  return [
    ...diagnose(
      'Salla',
      "The app's keys and webhook secret are set",
      [
        webhooks.secrets.length === 0,
        'fault',
        'SALLA_WEBHOOK_SECRET is not set, so every webhook is refused',
        "Copy it from the app's settings in Salla's partners' portal",
      ],
      [
        !salla.clientId || !salla.clientSecret,
        'fault',
        'SALLA_CLIENT_ID or SALLA_CLIENT_SECRET is not set, so each store is cut off when its token ends',
        "Copy both from the app's keys in that portal",
      ],
      [
        webhooks.secrets.length > 1,
        'warning',
        'SALLA_WEBHOOK_SECRET_PREVIOUS is still accepted',
        'Unset it once Salla signs with the new secret',
      ],
    ),
    ...diagnose(
      'Keys',
      'No key is short enough to guess',
      [
        isShort(adminKey),
        'fault',
        `SANAD_ADMIN_KEY has under ${SHORTEST_KEY} characters, and reaches every store`,
        random,
      ],
      [
        isShort(internalKey),
        'fault',
        `SANAD_INTERNAL_KEY has under ${SHORTEST_KEY} characters, and reaches every store`,
        random,
      ],
    ),
    ...diagnose('Alerts', 'They have somewhere to go', [
      !alerts.webhookUrl && !alerts.email,
      'warning',
      'Nobody is told of a serious discrepancy',
      'Set SANAD_ALERT_EMAIL or SANAD_ALERT_WEBHOOK_URL',
    ]),
  ];
}

export function checkFolder(folder: DataFolder, { encryptionKey }: Settings): Diagnosis[] {
  if (!existsSync(folder.path)) return [];
  const { bavail, bsize } = statfsSync(folder.path);
  const freeGib = (bavail * bsize) / GIB;
  const keyFiles = (['admin', 'internal', 'encryption'] as const)
    .map((name) => folder.keyFile(name))
    .filter(existsSync);
  const open = keyFiles.filter((file) => statSync(file).mode & 0o077);
  const isKeyLost =
    existsSync(`${folder.path}/postgres`) && !encryptionKey && !existsSync(folder.keyFile('encryption'));
  return diagnose(
    'Data folder',
    `${folder.path} has ${freeGib.toFixed(0)} GiB free`,
    [
      freeGib < 5,
      freeGib < 1 ? 'fault' : 'warning',
      `Its disk has ${freeGib.toFixed(1)} GiB free`,
      'Free some space. On a full disk PostgreSQL stops, and Salla drops the webhooks that it cannot deliver',
    ],
    [
      open.length > 0,
      'fault',
      `Other users of this machine can read ${open.join(', ')}`,
      'Run "chmod 600" on each',
    ],
    [
      isKeyLost,
      'fault',
      'It has databases, and no encryption.key',
      'Put that file back, or set SANAD_ENCRYPTION_KEY. No other key opens the stored tokens',
    ],
  );
}
