import { Body, Controller, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Optional } from '@sanad/http';
import { listOpenFindings, type StoredFinding } from '@sanad/messaging';
import { IsString } from 'class-validator';
import { DataSource } from 'typeorm';

class FindingsQuery {
  @Optional() @IsString() store_id?: string;
  @Optional() @IsString() kind?: string;
  @Optional() @IsString() subject?: string;

  @Optional() @IsString({ each: true }) after?: [string, string, string];
}

/** The open findings, for the reconciliation service, whose copy may be behind. */
@ApiExcludeController()
@Controller('internal/findings')
export class FindingsController {
  constructor(private readonly database: DataSource) {}

  @Post()
  list(@Body() filter: FindingsQuery): Promise<StoredFinding[]> {
    return listOpenFindings(this.database, filter);
  }
}
