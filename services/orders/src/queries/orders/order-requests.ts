import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { jsonSchemaOf, orderEvents } from '@sanad/contracts';
import { IsLine, IsText, Optional, OptionalField } from '@sanad/http';
import { Transform } from 'class-transformer';
import { IsIn } from 'class-validator';
import { PeriodQuery } from '../../order/period';

/** One or more symbols of an Avro enum, repeated or separated by commas. */
function AnyOf(enumName: string): PropertyDecorator {
  const symbols = jsonSchemaOf(orderEvents, enumName).enum ?? [];
  return applyDecorators(
    ApiPropertyOptional({ enum: symbols, isArray: true }),
    Optional(),
    Transform(({ value }) => String(value).split(',')),
    IsIn(symbols, { each: true, message: `$property must be one of: ${symbols.join(', ')}` }),
  );
}

export class OrdersQuery extends PeriodQuery {
  @AnyOf('OrderStatus') status?: string[];
  @AnyOf('CommercialState') commercial?: string[];
  @AnyOf('PaymentState') payment?: string[];
  @AnyOf('FulfillmentState') fulfillment?: string[];
  @AnyOf('ShippingState') shipping?: string[];
  @AnyOf('ReturnState') return?: string[];

  @ApiPropertyOptional({ description: 'The order number that people see' })
  @Optional()
  @IsLine(64)
  reference?: string;

  @OptionalField(
    IsText("The order's id or reference, a tracking number, or what another system calls it", 100),
  )
  search?: string;
}
