import { Sealer } from './sealer';

const PLAIN = Buffer.from('an access token');
const sealer = new Sealer({ current: 'master' }, 'tokens');

it('opens what it sealed, and never seals two alike', () => {
  const sealed = Array.from({ length: 600 }, () => sealer.seal(PLAIN, 'row'));
  expect(new Set(sealed.map((bytes) => bytes.toString('hex'))).size).toBe(600);
  expect(sealed[0].includes(PLAIN)).toBe(false);
  expect(new Sealer({ current: 'master' }, 'tokens').open(sealed[599], 'row')).toEqual(PLAIN);
});

it('opens nothing under another key, purpose or row, or once a bit has changed', () => {
  const sealed = sealer.seal(PLAIN, 'row');
  expect(() => new Sealer({ current: 'other' }, 'tokens').open(sealed, 'row')).toThrow();
  expect(() => new Sealer({ current: 'master' }, 'deliveries').open(sealed, 'row')).toThrow();
  expect(() => sealer.open(sealed, 'another row')).toThrow();
  sealed[15] ^= 1;
  expect(() => sealer.open(sealed, 'row')).toThrow();
});

it('opens under the previous key too, and seals again only what needs it', () => {
  const rotating = new Sealer({ current: 'new', previous: 'master' }, 'tokens');
  const old = sealer.seal(PLAIN, 'row');
  expect(rotating.open(old, 'row')).toEqual(PLAIN);
  const again = rotating.sealAgain(old, 'row');
  expect(new Sealer({ current: 'new' }, 'tokens').open(again, 'row')).toEqual(PLAIN);
  expect(rotating.sealAgain(again, 'row')).toBeNull();
  expect(() => rotating.sealAgain(old, 'another row')).toThrow();
});

it('compresses a payload, keeps it compressed under a new key, and refuses a changed format byte', () => {
  const payload = Buffer.from(
    JSON.stringify(Array.from({ length: 100 }, (_, id) => ({ id, name: 'تمر سكري' }))),
  );
  const sealed = sealer.compressAndSeal(payload, 'row');
  expect(sealed.length).toBeLessThan(payload.length / 3);
  expect(sealer.open(sealed, 'row')).toEqual(payload);

  const resealed = new Sealer({ current: 'next', previous: 'master' }, 'tokens').sealAgain(sealed, 'row');
  expect(resealed).toHaveLength(sealed.length);
  expect(new Sealer({ current: 'next' }, 'tokens').open(resealed, 'row')).toEqual(payload);
  expect(sealer.open(sealer.compressAndSeal(Buffer.alloc(0), 'row'), 'row')).toHaveLength(0);

  sealed[0] = 1;
  expect(() => sealer.open(sealed, 'row')).toThrow();
});
