import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { ID, Optional } from '@sanad/http';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, Matches } from 'class-validator';

/** Few enough for a URL. */
const MAX_IDS = 100;

/** A query parameter that lists ids, with commas between them. */
export const IsIdList = (): PropertyDecorator =>
  applyDecorators(
    ApiPropertyOptional({
      type: String,
      description: `Only these orders: up to ${MAX_IDS} ids, with commas between them`,
    }),
    Optional(),
    Transform(({ value }) => String(value).split(',')),
    ArrayMaxSize(MAX_IDS),
    Matches(ID, { each: true, message: '$property must be order ids, with commas between them' }),
  );
