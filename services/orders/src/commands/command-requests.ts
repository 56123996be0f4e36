import { ApiProperty } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import {
  IsFlag,
  IsId,
  IsNested,
  IsUuid,
  Maybe,
  OrderPath,
  Reasoned,
  SaveSettings,
  Setting,
} from '@sanad/http';
import { IsNumber, Max, Min } from 'class-validator';
import { AreUnits, Overridable, ShippingAddress, Versioned } from '../core/command-fields';
import type { Units } from '../core/handling/units';
import { IsMoney } from '../core/money-fields';

export class PartPath extends OrderPath {
  @IsUuid() part!: string;
}

export class Release extends Versioned {
  @Maybe(IsUuid()) hold_id?: string;
}

export class Fulfill extends Versioned {
  @Maybe(IsId('Where it is, if Salla does not show its branch')) location?: string;
}

export class CancelOrder extends Overridable {
  @Maybe(AreUnits()) lines?: Units;
}

class Coordinates {
  @ApiProperty() @Max(90) @Min(-90) @IsNumber() lat!: number;
  @ApiProperty() @Max(180) @Min(-180) @IsNumber() lng!: number;
}

export class ChangeAddress extends Overridable {
  @IsNested(ShippingAddress, 'All of it. Salla needs the whole National Address') address!: ShippingAddress;
  @Maybe(IsNested(Coordinates, "Salla's orders need them")) coordinates?: Coordinates;
}

export class ReshipOrder extends Overridable {
  @Maybe(AreUnits()) lines?: Units;
  @Maybe(IsMoney('To collect at the door, if nobody knows whether the order has been paid')) collect?: Money;
  @Maybe(IsId('Where from. By default, where the order left from')) location?: string;
  @Maybe(IsNested(ShippingAddress, "If it is not the order's")) address?: ShippingAddress;
  @Maybe(IsNested(Coordinates, "Of that address, for Salla's label")) coordinates?: Coordinates;
}

export class ReviewRequest extends Reasoned {
  @IsFlag("Whether Salla's dashboard shows it") applied!: boolean;
}

export class SetCommandPolicy extends SaveSettings {
  @Setting(IsFlag('Off by default. Those that have started always finish'))
  address_change?: boolean | null;

  @Setting(IsMoney("An order's refunds past this sum need a second person. By default none does"))
  refund_approval_above?: Money | null;
}
