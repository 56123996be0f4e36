import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import {
  IgnoresReadOnly,
  IsFlag,
  IsId,
  IsOneOf,
  IsText,
  OptionalField,
  PageQuery,
  SaveSettings,
  Setting,
  UuidPath,
  WithActor,
} from '@sanad/http';
import { ArrayMaxSize, ArrayMinSize, IsArray, Matches } from 'class-validator';
import { DELIVERY_STATES } from './webhooks.store';

const IsTarget = (): PropertyDecorator =>
  IsText('Public and https, unless the operator allows its network', 2_000);

const IsTypes = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({
      type: [String],
      description: 'Such as `order.*` or `stock.changed`. `*`, the default, is all',
    }),
    IsArray(),
    ArrayMinSize(1),
    ArrayMaxSize(50),
    Matches(/^(\*|[a-z_]{1,40}\.(\*|[a-z_]{1,40}))$/, {
      each: true,
      message: '$property must be such as order.created, order.* or *',
    }),
  );

export class AddWebhook extends WithActor {
  @IsTarget() url!: string;
  @OptionalField(IsId("To send this location's warehouse commands, in place of the store's events"))
  location?: string;
  @OptionalField(IsTypes()) types?: string[];
}

@IgnoresReadOnly('id', 'location', 'paused_by', 'pending', 'oldest_at', 'unread', 'created_at', 'created_by')
export class ChangeWebhook extends SaveSettings {
  @OptionalField(IsTarget()) url?: string;
  @Setting(IsTypes()) types?: string[] | null;
  @Setting(IsFlag('Nothing is sent while it is, and nothing is lost')) paused?: boolean | null;
  location?: unknown;
}

export class ReplayWebhook {
  @IsText("An RFC 3339 time, or the store's day", 40) since!: string;
}

export class DeliveriesQuery extends PageQuery {
  @OptionalField(IsOneOf(DELIVERY_STATES)) state?: string;
  @OptionalField(IsText('An order id, or the key of another event')) key?: string;
}

export class DeliveryPath extends UuidPath {
  @ApiProperty() @Matches(/^\d{1,15}$/, { message: "position must be a delivery's" }) position!: string;
}
