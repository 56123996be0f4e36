import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsId, StorePath } from '@sanad/http';
import { readZone } from '@sanad/time';
import { Transform } from 'class-transformer';
import { ValidateBy } from 'class-validator';

export const IsZone = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, description, example: 'Asia/Riyadh' }),
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' && readZone(value)) || value),
    ValidateBy(
      {
        name: 'isZone',
        validator: { validate: (value) => typeof value === 'string' && readZone(value) !== null },
      },
      { message: '$property must be a zone such as Asia/Riyadh, or an offset such as +03:00' },
    ),
  );

export class ShipmentPath extends StorePath {
  @IsId("Salla's shipment id, or the id of a parcel that Salla did not label") id!: string;
}
