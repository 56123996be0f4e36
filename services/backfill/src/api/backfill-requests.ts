import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { Optional, Problem } from '@sanad/http';
import { isDay } from '@sanad/time';
import { IsIn, ValidateBy } from 'class-validator';
import { EARLIEST_DAY, type Scope } from '../backfills/backfill.entity';

const DETAILS = ['recent', 'all'] as const;

function IsDay(description: string): PropertyDecorator {
  const validate = (value: unknown): boolean => typeof value === 'string' && isDay(value);
  return applyDecorators(
    ApiPropertyOptional({ type: String, format: 'date', description }),
    Optional(),
    ValidateBy(
      { name: 'isDay', validator: { validate } },
      { message: '$property must be a day such as 2026-01-31' },
    ),
  );
}

export class StartBackfill {
  @IsDay("The first of the store's days. Without it, from the first order") from?: string;
  @IsDay("The last of the store's days. Without it, up to now") to?: string;

  @ApiPropertyOptional({
    enum: DETAILS,
    default: 'recent',
    description: 'Whose lines and amounts to read: open orders and the last 90 days, or all',
  })
  @Optional()
  @IsIn(DETAILS)
  details?: (typeof DETAILS)[number];
}

export function scopeOf({ from, to, details = 'recent' }: StartBackfill): Scope {
  if (from && to && from > to) throw Problem.of('backfill_days_reversed', { field: 'from', from, to });
  if (to && to < (from ?? EARLIEST_DAY))
    throw Problem.of('backfill_too_early', { field: 'to', day: EARLIEST_DAY });
  return { kind: 'history', from_day: from ?? null, to_day: to ?? null, details };
}
