import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { parseInstant } from '@sanad/time';
import { IsRFC3339 } from 'class-validator';

/** More than this ahead of now, the time of something that has happened is a mistake. */
const CLOCK_LEAD_MS = 5 * 60_000;

export const IsTime = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, format: 'date-time', description }),
    IsRFC3339({ message: '$property must be an RFC 3339 time, such as 2026-01-31T09:00:00Z' }),
  );

export function instantOf(text: string, field: string): Instant {
  const instant = parseInstant(text, 'UTC');
  if (instant === null) throw Problem.of('time_not_real', { field });
  return instant;
}

export function pastInstantOf(text: string | undefined, field: string, now: Instant): Instant {
  const instant = text === undefined ? now : instantOf(text, field);
  if (Date.parse(instant) > Date.parse(now) + CLOCK_LEAD_MS) throw Problem.of('time_in_future', { field });
  return instant;
}
