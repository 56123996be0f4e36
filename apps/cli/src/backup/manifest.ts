import type { Instant } from '@sanad/contracts';
import type { KeyName } from '../data-folder';
import type { Settings } from '../settings';
import { fingerprintOf } from './key-fingerprint';

export const MANIFEST = 'sanad-backup.json';
export const CLUSTER = 'postgres';
export const FORMAT = 2;

export const KEY_SETTINGS = {
  admin: ['adminKey', 'SANAD_ADMIN_KEY'],
  internal: ['internalKey', 'SANAD_INTERNAL_KEY'],
  encryption: ['encryptionKey', 'SANAD_ENCRYPTION_KEY'],
  'previous-encryption': ['previousEncryptionKey', 'SANAD_ENCRYPTION_KEY_PREVIOUS'],
} as const;

export type BackedUpKey = keyof typeof KEY_SETTINGS;
export type EncryptionKeyName = 'encryption' | 'previous-encryption';
type GivenKeys = Pick<Settings, (typeof KEY_SETTINGS)[BackedUpKey][0]>;

export interface Manifest {
  format: number;
  cut: Instant;
  /** The data folder's own. In format 1, those from the environment too. */
  keys: Partial<Record<BackedUpKey, string>>;
  /** The fingerprints of the keys that the data is sealed with, and that are not in the backup. */
  needs?: Partial<Record<EncryptionKeyName, string>>;
}

export const keysGivenIn = (settings: GivenKeys): BackedUpKey[] =>
  (Object.keys(KEY_SETTINGS) as BackedUpKey[]).filter(
    (name) => settings[KEY_SETTINGS[name][0]] !== undefined,
  );

/** The keys to put in the data folder. Throws unless Sanad, started with these settings, could open the data. */
export function keysToRestore({ keys, needs = {} }: Manifest, settings: GivenKeys): [KeyName, string][] {
  const given = (name: BackedUpKey): string | undefined => settings[KEY_SETTINGS[name][0]];
  const names = ['encryption', 'previous-encryption'] as const;
  const inUse = names.flatMap((name) => given(name) ?? keys[name] ?? []).map(fingerprintOf);
  for (const name of names) {
    const needed =
      needs[name] ?? (name === 'encryption' ? keys[name] && fingerprintOf(keys[name]) : undefined);
    const setting = KEY_SETTINGS[name][1];
    if (!needed || inUse.includes(needed)) continue;
    throw new Error(
      given(name) === undefined
        ? `its data is sealed with a key that came from the environment, and is not in it. Set ${setting} as it was then`
        : `${setting} is not the key that its data is sealed with. ${keys[name] ? 'Unset it, since the backup has its own' : 'Set it as it was then'}`,
    );
  }
  // A key that the environment gives stays there, and is not copied to the disk.
  return (Object.entries(keys) as [BackedUpKey, string][]).filter(([name, key]) => key !== given(name));
}
