import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsFlag, IsId, IsListOf, IsText, IsUuid, Optional, OptionalField, WithActor } from '@sanad/http';
import { ArrayNotEmpty, IsBoolean, IsIn, IsString, MaxLength } from 'class-validator';
import { IsZone, ShipmentPath } from '../model/fields';
import { type Review, type Source, SOURCES, TYPES } from '../model/observation';

const IsSource = (): PropertyDecorator => applyDecorators(ApiProperty({ enum: SOURCES }), IsIn(SOURCES));
const IsTime = (): PropertyDecorator => IsText('With an offset, or else in `timezone`', 100);
const MaybeZone = (): PropertyDecorator => OptionalField(IsZone('Of a time that has no offset'));
const IsType = (): PropertyDecorator =>
  IsText(`One of ${TYPES.join(', ')}. Any other is kept, and changes nothing`, 100);

export class ObservationPath extends ShipmentPath {
  @IsUuid() observation!: string;
}

export class Observe extends WithActor {
  @IsSource() source!: Source;
  @OptionalField(IsText("The source's own id for the event")) source_event_id?: string;
  @IsType() type!: string;
  @IsTime() occurred_at!: string;
  @MaybeZone() timezone?: string;
}

export class Parcel {
  @OptionalField(IsId("Salla's shipment id")) shipment_id?: string;
  @OptionalField(IsText('Or else its waybill or tracking number', 64)) waybill?: string;
}

export class Scan extends Parcel {
  @OptionalField(IsText("The source's own id for the event")) source_event_id?: string;
  @IsType() type!: string;
  @IsTime() occurred_at!: string;
  @MaybeZone() timezone?: string;
  @OptionalField(IsText('If `occurred_at` was respelt, as the source had it', 100)) time_as_sent?: string;

  @ApiPropertyOptional({
    maxLength: 4_000,
    description: "The source's own record of it, to keep as the raw payload",
  })
  @Optional()
  @MaxLength(4_000)
  @IsString()
  payload?: string;
}

export class ObserveMany extends WithActor {
  @IsSource() source!: Source;
  @OptionalField(IsId('A registered carrier. Its zone, its codes and its shipments then apply'))
  carrier?: string;
  @MaybeZone() timezone?: string;

  @ApiPropertyOptional({ description: 'Its writes to Salla let others go first' })
  @Optional()
  @IsBoolean()
  bulk?: boolean;

  @IsListOf(Scan, 500) @ArrayNotEmpty() observations!: Scan[];
}

export class Manifest extends WithActor {
  @IsText("The warehouse's own number for the handover", 100) id!: string;
  @IsTime() occurred_at!: string;
  @MaybeZone() timezone?: string;
  @IsListOf(Parcel, 2_000) @ArrayNotEmpty() parcels!: Parcel[];
}

class Decision {
  @IsText('Who says so') actor!: string;
  @IsText('Why') reason!: string;
}

export class Correct extends Decision {
  @ApiPropertyOptional({ enum: ['picked_up', 'delivered'], default: 'picked_up' })
  @IsIn(['picked_up', 'delivered'])
  type: 'picked_up' | 'delivered' = 'picked_up';

  @IsTime() occurred_at!: string;
  @MaybeZone() timezone?: string;
  @OptionalField(IsText("Who has reviewed it. Without a review it is only an operator's report"))
  reviewed_by?: string;
}

export class ReviewObservation extends Decision {
  @ApiProperty({ enum: ['uphold', 'reject'] })
  @IsIn(['uphold', 'reject'])
  verdict!: Review['verdict'];

  @OptionalField(IsFlag('Refuse it unless the observation is in a conflict that nobody has settled'))
  only_if_open?: boolean;
}
