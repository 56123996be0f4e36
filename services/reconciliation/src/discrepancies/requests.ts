import { type Discrepancy, DISCREPANCY_STATES } from '@sanad/extracts';
import {
  ID,
  IsId,
  IsLanguage,
  IsOneOf,
  IsText,
  IsUuid,
  IsWhole,
  type Language,
  Maybe,
  Optional,
  PageQuery,
  Reasoned,
  Signed,
} from '@sanad/http';
import { Matches } from 'class-validator';

export class DiscrepanciesQuery extends PageQuery {
  @Maybe(IsOneOf([...DISCREPANCY_STATES, 'any'], '`open` by default')) state?: Discrepancy['state'] | 'any';
  @Maybe(IsOneOf(['serious', 'warning'])) severity?: string;
  @Maybe(IsId('Only those of this kind')) kind?: string;
  @Maybe(IsId('Only those of this cause')) cause?: string;
  @Maybe(IsId('Only those that this service found')) owner?: string;
  @Maybe(IsId("Only this order's")) order_id?: string;
  @Maybe(IsText("Only this person's")) assignee?: string;
  @IsLanguage() lang?: Language;
}

/** The store is absent on the operator's routes. */
export class ScopePath {
  @Optional() @Matches(ID, { message: 'store must be an id' }) store?: string;
}

export class DiscrepancyPath extends ScopePath {
  @IsUuid() id!: string;
}

export class CausePath extends ScopePath {
  @IsId('As the list of causes gives it') cause!: string;
}

const IsVersion = (): PropertyDecorator =>
  IsWhole(1, 2 ** 31 - 1, 'The version of the discrepancy that this was decided on');

export class Fix extends Signed {
  @IsVersion() expected_version!: number;
  @Maybe(IsText('Why, for the record')) reason?: string;
}

export class Accept extends Reasoned {
  @IsVersion() expected_version!: number;
}

export class Assign extends Signed {
  @Maybe(IsText("Whose it is. Without it, nobody's")) assignee?: string;
}

export class Comment extends Signed {
  @IsText('One line', 2_000) text!: string;
}

const IsPreviewId = (): PropertyDecorator => Maybe(IsUuid());

export class FixCause extends Signed {
  @IsPreviewId() preview_id?: string;
  @Maybe(IsText('Why, for the record')) reason?: string;
  @Maybe(IsWhole(1, 200, 'At most this many in a second. 20 by default')) per_second?: number;
}

export class AcceptCause extends Reasoned {
  @IsPreviewId() preview_id?: string;
}

export class AssignCause extends Assign {
  @IsPreviewId() preview_id?: string;
}

export class CommentOnCause extends Comment {
  @IsPreviewId() preview_id?: string;
}
