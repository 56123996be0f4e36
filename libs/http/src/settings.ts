import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { Allow, IsOptional } from 'class-validator';
import { isDeepStrictEqual } from 'node:util';
import { IsIntInRange, OptionalField, WithActor } from './fields';
import { Problem } from './problem';

// The rules that every policy and settings route shares.

export type Versioned<Settings> = Settings & { version: number };

export type SettingsChanges<Settings> = { [Field in keyof Settings]?: Settings[Field] | null } & {
  version?: number;
};

/** For the description of a route that saves settings. */
export const HOW_SETTINGS_SAVE =
  'A field that is left out keeps its value, and `null` resets one. A stale `version` gets 409.';

export const IsVersion = (): PropertyDecorator =>
  OptionalField(
    IsIntInRange(0, 2 ** 31 - 1, 'The version that you read. If it is no longer current, nothing is saved'),
  );

export class SaveSettings extends WithActor {
  @IsVersion() version?: number;
}

/** The field may be left out, or be null. */
export const Setting = (field: PropertyDecorator): PropertyDecorator =>
  applyDecorators(field, ApiPropertyOptional({ nullable: true }), IsOptional());

/** Accepts and ignores fields that a read gives and no save can set, so that a reply can be sent back as it is. */
export const IgnoresReadOnly =
  (...fields: string[]): ClassDecorator =>
  (request) => {
    // Nest needs a type, and drops it in favour of `anyOf`, which admits any value.
    const documented = ApiPropertyOptional({
      readOnly: true,
      type: Object,
      anyOf: [{}],
      description: 'Ignored',
    });
    for (const field of fields) applyDecorators(documented, Allow())(request.prototype as object, field);
  };

/** For a read-only field that never changes by itself: a different value is a mistake, and ignoring it would hide that. */
export function refuseChange(field: string, current: unknown, given: unknown): void {
  if (given !== undefined && given !== current) throw Problem.of('field_read_only', { field });
}

export function refuseStale(subject: string, version: number, read: number | undefined): void {
  if (read !== undefined && read !== version)
    throw new Problem(
      409,
      'stale_version',
      `${subject} is at version ${version}, not ${read}, so nothing was saved. Read it again, and repeat your change`,
      { current: { version } },
    );
}

/** Compares as JSON, since a request's values are instances of the classes that validated them. */
export const isSameSetting = (first: unknown, second: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify([first])), JSON.parse(JSON.stringify([second])));

interface Revision<Settings> {
  /** For the refusal, such as "The stock policy". */
  subject: string;
  /** As read under a lock that every save of these settings takes. */
  current: Versioned<Settings>;
  /** Names every setting, with the value that `null` gives it. */
  defaults: Settings;
  changes: NoInfer<SettingsChanges<Settings>>;
}

export interface Revised<Settings> {
  settings: Settings;
  version: number;
  /** False if there is nothing to store, and the version is then the current one. */
  isChanged: boolean;
}

export function reviseSettings<Settings extends object>({
  subject,
  current,
  defaults,
  changes,
}: Revision<Settings>): Revised<Settings> {
  refuseStale(subject, current.version, changes.version);
  const fields = Object.keys(defaults) as (keyof Settings)[];
  const settings = { ...defaults };
  for (const field of fields) {
    const given = changes[field] as Settings[keyof Settings] | null | undefined;
    settings[field] = given === undefined ? current[field] : (given ?? defaults[field]);
  }
  const isChanged = fields.some((field) => !isSameSetting(settings[field], current[field]));
  return { settings, version: current.version + Number(isChanged), isChanged };
}

/**
 * For settings whose defaults depend on another setting, such as a carrier's on its preset. When that one changes, each
 * omitted field that was at its old default is reset, so that it takes the new default.
 */
export function followingDefaults<Settings extends object, Changes extends SettingsChanges<Settings>>(
  changes: Changes,
  current: Settings,
  oldDefaults: Partial<Settings>,
): Changes {
  const unset = (Object.keys(oldDefaults) as (keyof Settings)[]).filter(
    (field) => changes[field] === undefined && isSameSetting(current[field], oldDefaults[field]),
  );
  return { ...changes, ...Object.fromEntries(unset.map((field) => [field, null])) };
}
