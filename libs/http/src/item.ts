import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Matches } from 'class-validator';

export const MAX_UNITS = 1_000_000;

export const ITEM = /^[^\p{C}\s](?:[^\p{C}]{0,98}[^\p{C}\s])?$/u;
export const ITEM_RULE = 'must be an id of 1 to 100 characters, as a string, with no space at either end';

export const IsItem = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, description: '`PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own' }),
    Matches(ITEM, { message: `$property ${ITEM_RULE}` }),
  );
