import { Body, Controller, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Optional } from '@sanad/http';
import { BATCH_RECORDS, openFindings, type StoredFinding } from '@sanad/messaging';
import { IsString } from 'class-validator';
import { DataSource } from 'typeorm';

class FindingsQuery {
  @Optional() @IsString() store_id?: string;
  @Optional() @IsString() kind?: string;
  @Optional() @IsString() subject?: string;
  /** The store, kind and subject of the last one that the caller has. */
  @Optional() @IsString({ each: true }) after?: [string, string, string];
}

/** The open findings, for the reconciliation service, whose copy may be behind. */
@ApiExcludeController()
@Controller('internal/findings')
export class FindingsController {
  constructor(private readonly database: DataSource) {}

  @Post()
  list(@Body() { store_id, kind, subject, after = ['', '', ''] }: FindingsQuery): Promise<StoredFinding[]> {
    return openFindings(
      this.database,
      `WHERE ($1::text IS NULL OR store_id = $1) AND ($2::text IS NULL OR kind = $2) AND ($3::text IS NULL OR subject = $3)
         AND (store_id, kind, subject) > ($4, $5, $6) ORDER BY store_id, kind, subject LIMIT ${BATCH_RECORDS}`,
      [store_id, kind, subject, ...after],
    );
  }
}
