import {
  followingDefaults,
  isSameSetting,
  Problem,
  type Revised,
  reviseSettings,
  type Versioned,
} from '@sanad/http';
import { type CarrierTerms, codeKey } from '../model/carrier';
import { PRESETS } from '../model/presets';
import type { RegisterCarrier } from './carrier-requests';

export type CarrierSettings = CarrierTerms & { secret: string | null };

type Codes = CarrierTerms['codes'];

const byKey = (codes: Codes): Codes =>
  Object.fromEntries(Object.entries(codes).map(([code, type]) => [codeKey(code), type]));

function defaultsFor({ preset, check }: Pick<CarrierTerms, 'preset' | 'check'>): CarrierSettings {
  const base = PRESETS[preset ?? ''];
  return {
    preset: null,
    known_as: base?.known_as ?? [],
    timezone: null,
    check: base?.check ?? 'signature',
    header: check === 'token' ? 'authorization' : 'x-signature',
    fields: base?.fields ?? null,
    codes: byKey(base?.codes ?? {}),
    secret: null,
  };
}

const UNREGISTERED = { version: 0, ...defaultsFor({ preset: null, check: 'signature' }) };

/** The codes that a person has mapped, and the preset has not. */
const ownCodes = (codes: Codes, ofPreset: Codes): Codes =>
  Object.fromEntries(Object.entries(codes).filter(([code, type]) => ofPreset[code] !== type));

export function reviseCarrier(
  id: string,
  changes: Readonly<RegisterCarrier>,
  current: Versioned<CarrierSettings> = UNREGISTERED,
): Revised<CarrierSettings> {
  const { preset = current.preset, check = current.check, header } = changes;
  const [oldDefaults, defaults] = [
    defaultsFor(current),
    defaultsFor({ preset, check: check ?? 'signature' }),
  ];
  const { codes = ownCodes(current.codes, oldDefaults.codes) } = changes;
  const keepsCodes =
    preset === current.preset && (changes.codes === undefined || isSameSetting(codes, current.codes));
  const revised = reviseSettings({
    subject: `Carrier ${id}`,
    current,
    defaults,
    changes: {
      ...followingDefaults(changes, current, oldDefaults),
      ...(header && { header: header.toLowerCase() }),
      codes: keepsCodes ? current.codes : { ...defaults.codes, ...byKey(codes ?? {}) },
    },
  });
  if (revised.settings.known_as.length === 0) throw Problem.of('carrier_needs_names', { field: 'known_as' });
  return revised;
}
