import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { ID, IsOneOf, IsText, IsUuid, Maybe, Signed, SOURCES } from '@sanad/http';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsIn, Matches } from 'class-validator';
import { type Role, ROLES } from './roles';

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

class Limits extends Signed {
  @Maybe(ApiProperty({ type: [String], description: "A warehouse's, which it must have" }))
  @Matches(ID, { each: true, message: "$property must be the ids of the store's locations" })
  @ArrayMaxSize(MAX_LOCATIONS)
  @IsArray()
  locations?: string[];

  @Maybe(
    ApiProperty({
      enum: SOURCES,
      isArray: true,
      description:
        'As whom it may report pickups. By default `warehouse` for a warehouse, and `operator` for a supervisor or admin',
    }),
  )
  @IsIn(SOURCES, { each: true })
  @ArrayMaxSize(SOURCES.length)
  @IsArray()
  sources?: string[];
}

export class SetRole extends Limits {
  @IsRole() role!: Role;
}

export class AddUser extends SetRole {
  @IsName('As audit trails will show it') name!: string;
}

export class IssueKey extends Limits {
  @Maybe(IsUuid()) user_id?: string;
  @Maybe(IsName("Without `user_id`: the program's, as audit trails will show it")) name?: string;
  @Maybe(IsRole()) role?: Role;
}
