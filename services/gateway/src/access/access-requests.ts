import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { SOURCES } from '@sanad/access';
import {
  ID,
  IgnoresReadOnly,
  IsOneOf,
  IsText,
  IsUuid,
  IsVersion,
  OptionalField,
  Setting,
  WithActor,
} from '@sanad/http';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsIn, Matches } from 'class-validator';
import { MAX_BINDINGS, type Role, ROLES } from './roles';

/** The actors that Sanad itself writes in audit trails. */
const NOT_SANADS = /^(?!(api|operator|salla|sanad|policy|command|orders|inventory|shipments|stores)$)/i;

/** Few enough for the header that carries a caller to the services. */
const MAX_LOCATIONS = 100;

const IsName = (description: string): PropertyDecorator =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? value.trim() : value)),
    IsText(description, 100),
    Matches(NOT_SANADS, { message: '$property must be a name that Sanad does not use for itself' }),
  );

const IsRole = (): PropertyDecorator => IsOneOf(Object.keys(ROLES));

const AreLocations = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: [String], description: "A warehouse's, which it must have" }),
    IsArray(),
    ArrayMaxSize(MAX_LOCATIONS),
    Matches(ID, { each: true, message: "$property must be the ids of the store's locations" }),
  );

const AreSources = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({
      enum: SOURCES,
      isArray: true,
      description:
        'As whom it may report pickups. By default `warehouse` for a warehouse, and `operator` for a supervisor or admin',
    }),
    IsArray(),
    ArrayMaxSize(SOURCES.length),
    IsIn(SOURCES, { each: true }),
  );

const AreBindings = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: [String], description: `${description}. None by default` }),
    IsArray(),
    ArrayMaxSize(MAX_BINDINGS),
    Matches(ID, { each: true, message: '$property must be ids' }),
  );

class Limits extends WithActor {
  @Setting(AreLocations()) locations?: string[] | null;
  @Setting(AreSources()) sources?: string[] | null;
  @Setting(AreBindings('The payment providers that it may act as')) providers?: string[] | null;
  @Setting(AreBindings('The systems that it may acknowledge as')) systems?: string[] | null;
}

@IgnoresReadOnly(
  ...['id', 'store_id', 'name', 'created_at', 'created_by', 'role_set_at', 'role_set_by'],
  ...['invited_until', 'removed_at', 'removed_by'],
)
export class SetRole extends Limits {
  name?: unknown;
  @Setting(IsRole()) role?: Role | null;
  @IsVersion() version?: number;
}

export class AddUser extends Limits {
  @IsName('As audit trails will show it') name!: string;
  @IsRole() role!: Role;
}

export class IssueKey extends Limits {
  @OptionalField(IsUuid()) user_id?: string;
  @OptionalField(IsName("Without `user_id`: the program's, as audit trails will show it")) name?: string;
  @OptionalField(IsRole()) role?: Role;
}
