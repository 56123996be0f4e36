import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { IsIntInRange, IsItem, IsListOf, MAX_UNITS, OrderPath } from '@sanad/http';
import { ArrayNotEmpty, IsOptional, IsString } from 'class-validator';
import { DataSource } from 'typeorm';
import { MAX_LINES } from '../reservations/reservations';
import { findFillers } from './find-fillers';

class WantedLine {
  @IsString() id!: string;
  @IsOptional() @IsItem() item?: string | null;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
}

class Wanted {
  @ArrayNotEmpty() @IsListOf(WantedLine, MAX_LINES) lines!: WantedLine[];
}

/** Where a short pick or a reship could be filled from. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/fillers')
export class FillersController {
  constructor(private readonly database: DataSource) {}

  @Post()
  @HttpCode(200)
  read(@Param() { store, id }: OrderPath, @Body() { lines }: Wanted): Promise<{ locations: string[] }> {
    return this.database.transaction('REPEATABLE READ', async (manager) => ({
      locations: await findFillers(manager, store, id, lines),
    }));
  }
}
