import { applyDecorators, Controller, Param, Post, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  IsId,
  IsText,
  Maybe,
  Needs,
  onBehalfOf,
  PreviewQuery,
  Problem,
  Services,
  StorePath,
  TakesFile,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { countOf, readStatement, readStockFile, withRowNumber } from '@sanad/sheets';
import { messageOf } from '@sanad/telemetry';
import type { FastifyRequest } from 'fastify';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FILE_TIMEOUT_MS } from './proxy.controller';

class CountFileQuery extends PreviewQuery {
  @Maybe(IsId('For the rows that name none')) location?: string;
  @Maybe(IsText('When it was counted. The same rows as of another time are another count', 40))
  as_of?: string;
  @Maybe(IsText("Without `as_of`: the preview's, so that a sale since then is allowed for", 40))
  previewed_at?: string;
}

class StatementFileQuery {
  @Maybe(IsText('What to call it')) name?: string;
  @Maybe(IsText('The header of the column that has what was collected')) amount_column?: string;
}

const Upload = (): MethodDecorator =>
  applyDecorators(
    TakesFile(),
    ApiConsumes('application/octet-stream'),
    ApiBody({ schema: { type: 'string', format: 'binary' }, description: 'CSV or XLSX, of up to 8 MiB' }),
  );

/** A workbook is read more than once, so the readers take a file. */
async function rowsIn<Row>(body: unknown, read: (file: string) => Promise<Row[]>): Promise<Row[]> {
  if (!Buffer.isBuffer(body))
    throw new Problem(415, 'unsupported_media_type', 'Send the file as application/octet-stream');
  const folder = await mkdtemp(join(tmpdir(), 'sanad-upload-'));
  try {
    const file = join(folder, 'upload');
    await writeFile(file, body);
    return await read(file).catch((error: unknown) => {
      throw new Problem(422, 'bad_file', messageOf(error));
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Reads the files that people upload, and hands their rows to the service that owns them. */
@Controller('v1/stores/:store')
export class FilesController {
  constructor(private readonly services: Services) {}

  @ApiTags('stock')
  @ApiOperation({
    summary: 'Count stock from a file',
    description: 'As `POST stock/counts`. Each difference also has its `row` in the file.',
  })
  @Needs('stock.move')
  @Post('stock/count-files')
  @Upload()
  async countFile(
    @Param() { store }: StorePath,
    @Query() query: CountFileQuery,
    @Req() { body }: FastifyRequest,
    @Write() request: WriteRequest,
  ): Promise<object> {
    const rows = await rowsIn(body, readStockFile);
    const count = await this.handOver<{ differences: { line: number }[] }>(
      request,
      'inventory',
      `/v1/stores/${store}/stock/counts?preview=${query.preview ?? 'false'}`,
      { ...countOf(rows, query), as_of: query.as_of ?? query.previewed_at },
      rows,
    );
    return { ...count, differences: count.differences.map((one) => ({ ...one, row: rows[one.line]?.row })) };
  }

  @ApiTags('cash on delivery')
  @ApiOperation({
    summary: "Import a carrier's statement from a file",
    description: 'As `POST cod/statements`.',
  })
  @Needs('payments.record')
  @Post('cod/statement-files')
  @Upload()
  async statementFile(
    @Param() { store }: StorePath,
    @Query() { name, amount_column }: StatementFileQuery,
    @Req() { body }: FastifyRequest,
    @Write() request: WriteRequest,
  ): Promise<object> {
    const lines = await rowsIn(body, (file) => readStatement(file, amount_column));
    return this.handOver(request, 'orders', `/v1/stores/${store}/cod/statements`, { name, lines }, lines);
  }

  private async handOver<Reply>(
    { caller, claim }: WriteRequest,
    owner: string,
    path: string,
    body: object,
    rows: { row: number }[],
  ): Promise<Reply> {
    try {
      return await this.services.ask<Reply>(owner, path, body, {
        headers: { ...onBehalfOf(caller), ...(claim && { 'idempotency-key': claim.key }) },
        timeoutMs: FILE_TIMEOUT_MS,
      });
    } catch (error) {
      const faults = error instanceof Problem ? error.extras.errors : undefined;
      if (!faults) throw error;
      throw new Problem(
        422,
        'bad_file',
        faults.map(({ message }) => withRowNumber(message, rows)).join('\n'),
      );
    }
  }
}
