import { fingerprintOf } from './key-fingerprint';
import { keysToRestore } from './manifest';

const [OLD, NEW, OTHER] = ['old', 'new', 'other'].map((word) => word.padEnd(32, '.'));
const cut = '2026-01-31T02:00:00.000Z';
const formatOne = { format: 1, cut, keys: { admin: 'admin', encryption: OLD } };
const needing = (needs) => ({ format: 2, cut, keys: {}, needs });

it("takes a first-format backup's own keys, except one that the environment gives too", () => {
  expect(Object.fromEntries(keysToRestore(formatOne, {}))).toEqual(formatOne.keys);
  expect(keysToRestore(formatOne, { encryptionKey: OLD })).toEqual([['admin', 'admin']]);
});

it("refuses a key in the environment that would hide the backup's own", () => {
  expect(() => keysToRestore(formatOne, { encryptionKey: OTHER })).toThrow('Unset it');
});

it("takes the backup's key as the previous one, after a rotation", () => {
  const manifest = needing({ encryption: fingerprintOf(OLD) });
  expect(keysToRestore(manifest, { encryptionKey: NEW, previousEncryptionKey: OLD })).toEqual([]);
});

it('needs both keys of a rotation that was under way', () => {
  const manifest = needing({ encryption: fingerprintOf(NEW), 'previous-encryption': fingerprintOf(OLD) });
  expect(() => keysToRestore(manifest, { encryptionKey: NEW })).toThrow('Set SANAD_ENCRYPTION_KEY_PREVIOUS');
  expect(keysToRestore(manifest, { encryptionKey: NEW, previousEncryptionKey: OLD })).toEqual([]);
});
