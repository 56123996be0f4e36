import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import {
  IsId,
  IsIntInRange,
  IsListOf,
  IsText,
  IsUuid,
  MAX_UNITS,
  Optional,
  OptionalField,
  PageQuery,
  WithReason,
} from '@sanad/http';
import { NEXT_STATES } from '@sanad/remote-write';
import { ArrayNotEmpty, IsBoolean, IsIn } from 'class-validator';

const MAX_ITEMS = 500;

const IsOperationKey = (description: string): PropertyDecorator => IsText(description, 255);

/** Preflight checks the ids and quantities, so that a failure is recorded. */
class Units {
  @IsText("The order line's id, never its SKU") id!: string;
  @IsIntInRange(-MAX_UNITS, MAX_UNITS, 'At least 1') quantity!: number;
}

export class Relocate extends WithReason {
  @IsId('The branch that the units leave') source!: string;
  @IsId('The branch that they go to') destination!: string;
  @ArrayNotEmpty() @OptionalField(IsListOf(Units, MAX_ITEMS)) items?: Units[];
  @OptionalField(IsOperationKey('By default the `Idempotency-Key`, or else a new one'))
  operation_key?: string;
  @OptionalField(IsIntInRange(1, 1e9, "The order's version that this was decided on. By default, its newest"))
  expected_version?: number;
}

export class Review extends WithReason {
  @ApiProperty({ type: Boolean, description: 'Whether Salla moved the units. The stock follows this' })
  @IsBoolean()
  moved!: boolean;
}

export class Acknowledge {
  @IsOperationKey("The relocation's operation key") operation_key!: string;

  @IsId('The id that the system is registered under') system!: string;

  @OptionalField(IsText("The system's own reference, such as the number of its stock transfer"))
  reference?: string;
}

export class RelocationsQuery extends PageQuery {
  @OptionalField(IsId("Salla's order id")) order_id?: string;
  @OptionalField(IsOperationKey('Only the relocation with this key')) operation_key?: string;
  @OptionalField(IsUuid()) drain_id?: string;
  @OptionalField(IsId('Only relocations that this system has not acknowledged')) missing?: string;

  @ApiPropertyOptional({ enum: Object.keys(NEXT_STATES) })
  @Optional()
  @IsIn(Object.keys(NEXT_STATES))
  state?: string;
}
