import { ApiProperty } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import {
  IsFlag,
  IsId,
  IsListOf,
  IsNested,
  IsOneOf,
  IsText,
  IsUuid,
  IsWhole,
  MAX_UNITS,
  Maybe,
  OrderPath,
  PageQuery,
  Reasoned,
  Signed,
  StorePath,
} from '@sanad/http';
import { BATCH_RECORDS } from '@sanad/messaging';
import { ArrayNotEmpty, IsBoolean } from 'class-validator';
import { IsVersion } from '../core/command-fields';
import { ENTRY_KINDS, type Operation, OPERATION_STATES, type OperationKind } from '../core/journal/operation';
import { IsMethod, IsMoney } from '../core/money-fields';
import { MAX_REFERENCE_LENGTH } from '../core/references';
import { IsTime } from '../core/time-fields';

const IsReference = (description: string): PropertyDecorator => IsText(description, MAX_REFERENCE_LENGTH);

export class RecordPayment extends Signed {
  @Maybe(
    IsOneOf(['capture', 'remittance'], '`capture` by default. A remittance is cash that a carrier paid over'),
  )
  kind?: 'capture' | 'remittance';

  @IsMoney() amount!: Money;
  @IsReference("The bank's. The same one is recorded once") reference!: string;
  @Maybe(IsMethod('`bank` by default')) method?: string;
  @Maybe(IsTime('When it was paid. Now by default')) paid_at?: string;
}

export class EntryPath extends OrderPath {
  @IsUuid() entry!: string;
}

class RefundLine {
  @IsId("The order's line") id!: string;
  @IsWhole(1, MAX_UNITS) quantity!: number;
}

class PaidAlready {
  @IsReference("The bank's or Salla's. The same one is recorded once") reference!: string;
  @Maybe(IsOneOf(['outside', 'salla_dashboard'], '`outside` by default')) via?: 'outside' | 'salla_dashboard';
  @Maybe(IsMethod('`bank` by default, or that of the order if Salla paid it')) method?: string;
  @Maybe(IsTime('When it was paid. Now by default')) paid_at?: string;
}

export class AskRefund extends Reasoned {
  /** Only a preview and a refund that has been paid can do without. */
  @Maybe(IsVersion()) expected_version?: number;
  @Maybe(IsMoney('Give this or `lines`')) amount?: Money;
  @ArrayNotEmpty() @Maybe(IsListOf(RefundLine, 1_000)) lines?: RefundLine[];
  @Maybe(IsFlag('With `lines`: false leaves out their share of shipping and fees. True by default'))
  include_shipping?: boolean;

  @Maybe(IsReference('The reference of the capture to refund, if there are several')) capture?: string;
  @Maybe(IsNested(PaidAlready, 'Only record it: it has been paid already')) paid?: PaidAlready;
}

export class ReviewOperation extends Reasoned {
  @ApiProperty({ description: "Whether it took effect, by the provider's or Salla's own records" })
  @IsBoolean()
  succeeded!: boolean;

  @Maybe(IsReference('Its id there')) reference?: string;
}

export class RefundsQuery extends PageQuery {
  @Maybe(IsId('Only those of this order')) order_id?: string;
  @Maybe(IsOneOf(OPERATION_STATES)) state?: Operation['state'];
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
  @Maybe(IsReference("The provider's id for what it did")) reference?: string;
  @Maybe(IsReference('The reference of the authorization or capture that it acts on')) concerns?: string;
  @Maybe(IsTime('When an authorization lapses')) expires_at?: string;
  @Maybe(IsText('Why it was declined or failed. No card data', 500)) detail?: string;
}

export class Reports {
  @ArrayNotEmpty() @IsListOf(Report, BATCH_RECORDS) reports!: Report[];
}
