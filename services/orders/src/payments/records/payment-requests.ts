import { ApiProperty } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import {
  IsFlag,
  IsId,
  IsIntInRange,
  IsListOf,
  IsNested,
  IsOneOf,
  IsText,
  IsUuid,
  MAX_UNITS,
  OptionalField,
  OrderPath,
  PageQuery,
  StorePath,
  WithActor,
  WithReason,
} from '@sanad/http';
import { BATCH_RECORDS } from '@sanad/messaging';
import { ArrayNotEmpty, IsBoolean } from 'class-validator';
import { IsMethod, IsMoney } from '../../order/money-fields';
import { MAX_REFERENCE_LENGTH } from '../../order/references.store';
import { IsVersion } from '../../order/request-fields';
import { IsTime } from '../../order/time-fields';
import { ENTRY_KINDS, type Operation, OPERATION_STATES, type OperationKind } from '../journal/operation';

const IsReference = (description: string): PropertyDecorator => IsText(description, MAX_REFERENCE_LENGTH);

export class RecordPayment extends WithActor {
  @OptionalField(
    IsOneOf(['capture', 'remittance'], '`capture` by default. A remittance is cash that a carrier paid over'),
  )
  kind?: 'capture' | 'remittance';

  @IsMoney() amount!: Money;
  @IsReference("The bank's. The same one is recorded once") reference!: string;
  @OptionalField(IsMethod('`bank` by default')) method?: string;
  @OptionalField(IsTime('When it was paid. Now by default')) paid_at?: string;
}

export class EntryPath extends OrderPath {
  @IsUuid() entry!: string;
}

class RefundLine {
  @IsId("The order's line") id!: string;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
}

class PaidAlready {
  @IsReference("The bank's or Salla's. The same one is recorded once") reference!: string;
  @OptionalField(IsOneOf(['outside', 'salla_dashboard'], '`outside` by default')) via?:
    'outside' | 'salla_dashboard';
  @OptionalField(IsMethod('`bank` by default, or that of the order if Salla paid it')) method?: string;
  @OptionalField(IsTime('When it was paid. Now by default')) paid_at?: string;
}

export class AskRefund extends WithReason {
  /** Only a preview and a refund that has been paid can do without. */
  @OptionalField(IsVersion()) expected_version?: number;
  @OptionalField(IsMoney('Give this or `lines`')) amount?: Money;
  @ArrayNotEmpty() @OptionalField(IsListOf(RefundLine, 1_000)) lines?: RefundLine[];
  @OptionalField(IsFlag('With `lines`: false leaves out their share of shipping and fees. True by default'))
  include_shipping?: boolean;

  @OptionalField(IsReference('The reference of the capture to refund, if there are several'))
  capture?: string;
  @OptionalField(IsNested(PaidAlready, 'Only record it: it has been paid already')) paid?: PaidAlready;
}

export class ReviewOperation extends WithReason {
  @ApiProperty({ description: "Whether it took effect, by the provider's or Salla's own records" })
  @IsBoolean()
  succeeded!: boolean;

  @OptionalField(IsReference('Its id there')) reference?: string;
}

export class RefundsQuery extends PageQuery {
  @OptionalField(IsId('Only those of this order')) order_id?: string;
  @OptionalField(IsOneOf(OPERATION_STATES)) state?: Operation['state'];
}

export class ProviderPath extends StorePath {
  @IsId("The provider's id") provider!: string;
}

export class Report {
  @IsId('The order concerned') order_id!: string;
  @IsId("From the command, or the provider's own for something that Sanad did not ask for")
  operation_id!: string;
  @IsOneOf(Object.keys(ENTRY_KINDS)) kind!: OperationKind;
  @IsOneOf(
    ['succeeded', 'declined', 'failed', 'pending'],
    '`failed` promises that this id has done nothing and never will',
  )
  outcome!: 'succeeded' | 'declined' | 'failed' | 'pending';

  @IsMoney('What was moved, or else what was asked') amount!: Money;
  @OptionalField(IsReference("The provider's id for what it did")) reference?: string;
  @OptionalField(IsReference('The reference of the authorization or capture that it acts on'))
  concerns?: string;
  @OptionalField(IsTime('When an authorization lapses')) expires_at?: string;
  @OptionalField(IsText('Why it was declined or failed. No card data', 500)) detail?: string;
}

export class Reports {
  @ArrayNotEmpty() @IsListOf(Report, BATCH_RECORDS) reports!: Report[];
}
