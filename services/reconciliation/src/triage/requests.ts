import { type Discrepancy, DISCREPANCY_STATES } from '@sanad/extracts';
import {
  ID,
  IsId,
  IsIntInRange,
  IsLanguage,
  IsOneOf,
  IsText,
  IsUuid,
  type Language,
  Optional,
  OptionalField,
  PageQuery,
  WithActor,
  WithReason,
} from '@sanad/http';
import { Matches } from 'class-validator';

export class DiscrepanciesQuery extends PageQuery {
  @OptionalField(IsOneOf([...DISCREPANCY_STATES, 'any'], '`open` by default')) state?:
    Discrepancy['state'] | 'any';
  @OptionalField(IsOneOf(['serious', 'warning'])) severity?: string;
  @OptionalField(IsId('Only those of this kind')) kind?: string;
  @OptionalField(IsId('Only those of this cause')) cause?: string;
  @OptionalField(IsId('Only those that this service found')) owner?: string;
  @OptionalField(IsId("Only this order's")) order_id?: string;
  @OptionalField(IsText('Only those assigned to this person')) assignee?: string;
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
  IsIntInRange(1, 2 ** 31 - 1, 'The version of the discrepancy that this was decided on');

export class Fix extends WithActor {
  @IsVersion() expected_version!: number;
  @OptionalField(IsText('Why, for the record')) reason?: string;
}

export class Accept extends WithReason {
  @IsVersion() expected_version!: number;
}

export class Assign extends WithActor {
  @OptionalField(IsText('Who is to handle it. Leave it out to unassign it')) assignee?: string;
}

export class Comment extends WithActor {
  @IsText('One line', 2_000) text!: string;
}

const IsPreviewId = (): PropertyDecorator => OptionalField(IsUuid());

export class FixCause extends WithActor {
  @IsPreviewId() preview_id?: string;
  @OptionalField(IsText('Why, for the record')) reason?: string;
  @OptionalField(IsIntInRange(1, 200, 'At most this many in a second. 20 by default')) per_second?: number;
}

export class AcceptCause extends WithReason {
  @IsPreviewId() preview_id?: string;
}

export class AssignCause extends Assign {
  @IsPreviewId() preview_id?: string;
}

export class CommentOnCause extends Comment {
  @IsPreviewId() preview_id?: string;
}
