import { ApiProperty } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import {
  IsFlag,
  IsId,
  IsNested,
  IsUuid,
  OptionalField,
  OrderPath,
  SaveSettings,
  Setting,
  WithReason,
} from '@sanad/http';
import { IsNumber, Max, Min } from 'class-validator';
import { IsMoney } from '../order/money-fields';
import { AreUnits, Overridable, ShippingAddress, Versioned } from '../order/request-fields';
import type { Units } from '../order/units';

export class PartPath extends OrderPath {
  @IsUuid() part!: string;
}

export class Release extends Versioned {
  @OptionalField(IsUuid()) hold_id?: string;
}

export class Fulfill extends Versioned {
  @OptionalField(IsId('Where it is, if Salla does not show its branch')) location?: string;
}

export class CancelOrder extends Overridable {
  @OptionalField(AreUnits()) lines?: Units;
}

class Coordinates {
  @ApiProperty() @Max(90) @Min(-90) @IsNumber() lat!: number;
  @ApiProperty() @Max(180) @Min(-180) @IsNumber() lng!: number;
}

export class ChangeAddress extends Overridable {
  @IsNested(ShippingAddress, 'All of it. Salla needs the whole National Address') address!: ShippingAddress;
  @OptionalField(IsNested(Coordinates, "Salla's orders need them")) coordinates?: Coordinates;
}

export class ReshipOrder extends Overridable {
  @OptionalField(AreUnits()) lines?: Units;
  @OptionalField(IsMoney('To collect at the door, if nobody knows whether the order has been paid'))
  collect?: Money;
  @OptionalField(IsId('Where from. By default, where the order left from')) location?: string;
  @OptionalField(IsNested(ShippingAddress, "If it is not the order's")) address?: ShippingAddress;
  @OptionalField(IsNested(Coordinates, "Of that address, for Salla's label")) coordinates?: Coordinates;
}

export class ReviewRequest extends WithReason {
  @IsFlag("Whether Salla's dashboard shows it") applied!: boolean;
}

export class SetCommandPolicy extends SaveSettings {
  @Setting(IsFlag('Off by default. Those that have started always finish'))
  address_change?: boolean | null;

  @Setting(IsMoney("An order's refunds past this sum need a second person. By default none does"))
  refund_approval_above?: Money | null;
}
