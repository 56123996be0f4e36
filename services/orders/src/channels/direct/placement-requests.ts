import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Instant, Money } from '@sanad/contracts';
import {
  ID,
  IsId,
  IsIntInRange,
  IsItem,
  IsListOf,
  IsNested,
  IsOneOf,
  IsText,
  MAX_UNITS,
  OptionalField,
  Problem,
  SaveSettings,
  Setting,
  type SettingsChanges,
  WithActor,
} from '@sanad/http';
import { ArrayMaxSize, ArrayNotEmpty, IsArray, isCreditCard, Matches, ValidateBy } from 'class-validator';
import { IsCurrency, IsMethod, IsMoney } from '../../order/money-fields';
import type { Contact } from '../../order/order.entity';
import { MAX_REFERENCE_LENGTH } from '../../order/references.store';
import { ShippingAddress, toAddress } from '../../order/request-fields';
import { IsTime, pastInstantOf } from '../../order/time-fields';
import { type PlacementPolicy, SEQUENCES } from '../../routing/placement-policy';

/** As many as one reservation takes. */
const MAX_LINES = 200;
const MONTH_SECONDS = 30 * 86_400;

const IsPercent = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, description, example: '15.00' }),
    Matches(/^\d{1,2}(\.\d{1,2})?$/, {
      message: '$property must be a percentage under 100, as a string such as "15.00"',
    }),
  );

const IsNoCard = (): PropertyDecorator =>
  ValidateBy(
    { name: 'isNoCard', validator: { validate: (value: unknown) => !isCreditCard(value) } },
    { message: "$property looks like a card number. Send the provider's token: Sanad holds no card data" },
  );

class Line {
  @IsItem() item!: string;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
  @IsMoney('Tax included') unit_price!: Money;
  @OptionalField(IsPercent("If it is not the order's")) tax_percent?: string;
  @OptionalField(IsText('For display only. Stock goes by `item`')) sku?: string;
  @OptionalField(IsText("The product's name")) name?: string;
}

class Prepayment {
  @IsText("The gateway's, the terminal's or the bank's id for the payment", MAX_REFERENCE_LENGTH)
  reference!: string;
  @OptionalField(IsTime("When it was paid. The order's `placed_at` by default")) paid_at?: string;
}

class Payment {
  @IsMethod('`cod` and `bank` need no authorization. Any other is asked of the provider, unless it is `paid`')
  method!: string;
  @OptionalField(IsId("The provider, if it is not the policy's")) provider?: string;
  @IsNoCard() @OptionalField(IsText("The provider's token for the means of payment", 500)) token?: string;
  @OptionalField(
    IsNested(Prepayment, 'The whole total has been paid already. Needs the permission `payments.record`'),
  )
  paid?: Prepayment;
}

class Customer {
  @OptionalField(IsId("The channel's id for the customer")) id?: string;
  @OptionalField(IsText('The full name')) name?: string;
  @OptionalField(IsText('With its country code')) phone?: string;
  @OptionalField(IsText('The e-mail address')) email?: string;
}

export class PlaceOrder extends WithActor {
  @IsCurrency() currency!: string;
  @ArrayNotEmpty() @IsListOf(Line, MAX_LINES) lines!: Line[];
  @IsNested(Payment) payment!: Payment;
  @OptionalField(IsNested(ShippingAddress, 'A location in its city is preferred'))
  shipping_address?: ShippingAddress;
  @OptionalField(IsNested(Customer)) customer?: Customer;
  @OptionalField(IsMoney('Tax included')) shipping?: Money;
  @OptionalField(IsMoney('The fee for cash on delivery, tax included')) cod_fee?: Money;
  @OptionalField(IsMoney('The discount on the lines, tax included')) discount?: Money;
  @OptionalField(IsPercent("If it is not the policy's")) tax_percent?: string;
  @OptionalField(IsId('Where it was sold. `api` by default')) channel?: string;
  @OptionalField(IsText('The order number that people see', 64)) reference?: string;
  @OptionalField(IsTime('When the customer placed it. Now by default')) placed_at?: string;
  @OptionalField(IsId('A reservation of exactly these lines that was taken before checkout'))
  reservation_id?: string;
}

const AreLocations = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: [String], description }),
    IsArray(),
    ArrayMaxSize(1_000),
    Matches(ID, { each: true, message: '$property must hold ids of locations' }),
  );

export class SetPlacementPolicy extends SaveSettings implements SettingsChanges<PlacementPolicy> {
  @Setting(IsOneOf(SEQUENCES, 'The order of the steps')) sequence?: (typeof SEQUENCES)[number] | null;
  @Setting(IsOneOf(['confirmation', 'shipping'], 'When the money is taken'))
  capture_on?: PlacementPolicy['capture_on'] | null;
  @Setting(IsId('The payment provider to ask')) provider?: string | null;
  @Setting(IsPercent('The tax that prices include')) tax_percent?: string | null;
  @Setting(AreLocations('Locations to prefer, best first')) priority?: string[] | null;
  @Setting(AreLocations('Locations that take no order')) excluded?: string[] | null;
  @Setting(IsIntInRange(1, MONTH_SECONDS, 'How long stock is held for a payment')) hold_seconds?:
    number | null;
  @Setting(IsIntInRange(1, MONTH_SECONDS, 'How long an order may wait to be confirmed')) max_age_seconds?:
    number | null;
  @Setting(
    IsIntInRange(1, MONTH_SECONDS, 'Replaces `hold_seconds` and `max_age_seconds` for a bank transfer'),
  )
  transfer_seconds?: number | null;
  @Setting(IsIntInRange(1, 3_600, 'The delay before a failed payment step is first retried')) retry_seconds?:
    number | null;
  @Setting(IsIntInRange(1, 100_000, 'How many orders may wait at once')) max_waiting?: number | null;
  @Setting(IsOneOf(['refuse', 'hold'], 'What happens to an order past `max_waiting` or `max_age_seconds`'))
  past_cap?: PlacementPolicy['past_cap'] | null;
  @Setting(IsIntInRange(1, 3_600, 'After this long with no answer, new orders queue')) silence_seconds?:
    number | null;
  @Setting(IsIntInRange(1, 250, 'How many queued orders are sent each second')) drain_per_second?:
    number | null;
}

export function requestedContact({ customer, shipping_address }: PlaceOrder): Contact {
  const { name = null, phone = null, email = null } = customer ?? {};
  const address = shipping_address ? toAddress(shipping_address) : null;
  return { customer: { name, phone, email }, receiver: null, shipping_address: address };
}

export function requestedTimes(
  { placed_at, payment }: PlaceOrder,
  now: Instant,
): Record<'placedAt' | 'paidAt', Instant> {
  const given = pastInstantOf(placed_at, 'placed_at', now);
  // An earlier time is a program's zero value or a typing mistake.
  if (given < '2000') throw Problem.invalidField('placed_at', 'is before the year 2000');
  // The channel's clock may be a little ahead.
  const placedAt = given < now ? given : now;
  return { placedAt, paidAt: pastInstantOf(payment.paid?.paid_at ?? placedAt, 'payment.paid.paid_at', now) };
}
