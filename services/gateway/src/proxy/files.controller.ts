import { applyDecorators, Controller, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import {
  IsId,
  IsText,
  OptionalField,
  PreviewQuery,
  Problem,
  RequirePermission,
  StorePath,
  TakesFile,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { onBehalfOf, ServiceClient } from '@sanad/service-clients';
import {
  countOf,
  previewOfStatement,
  readStatement,
  readStockFile,
  refusalOfCount,
  refuseRows,
  withRowNumber,
} from '@sanad/sheets';
import { UnclearFile } from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, Matches } from 'class-validator';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FILE_TIMEOUT_MS } from './forwarding';

const MAX_ANSWERS = 100;

const IsRepeatable = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: [String], maxItems: MAX_ANSWERS, description }),
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? [value] : value)),
    ArrayMaxSize(MAX_ANSWERS),
    Matches(/^\P{Cc}{1,200}$/u, { each: true, message: '$property must be text of 1 to 200 characters' }),
  );

class FileQuery extends PreviewQuery {
  @OptionalField(IsRepeatable('Answers a `question` about a column, as in `quantity=Counted`'))
  column?: string[];
  @OptionalField(IsRepeatable('The sheets to read; by default, all that have the columns')) sheet?: string[];
}

class CountFileQuery extends FileQuery {
  @OptionalField(IsId('For the rows that name none')) location?: string;
  @OptionalField(IsText('When it was counted. The same rows as of another time are another count', 40))
  as_of?: string;
  @OptionalField(IsText("Without `as_of`: the preview's, so that a sale since then is allowed for", 40))
  previewed_at?: string;
}

class StatementFileQuery extends FileQuery {
  @OptionalField(IsText("The carrier's number for this payout")) reference?: string;
  @OptionalField(IsText('What to call it')) name?: string;
  @OptionalField(IsText('The header of the column that has what was collected')) amount_column?: string;
}

const Upload = (): MethodDecorator =>
  applyDecorators(
    TakesFile(),
    ApiConsumes('application/octet-stream'),
    ApiBody({ schema: { type: 'string', format: 'binary' }, description: 'CSV or XLSX, of up to 8 MiB' }),
  );

const badFile = (error: unknown): Problem =>
  new Problem(
    422,
    'bad_file',
    messageOf(error),
    error instanceof UnclearFile ? { question: error.question } : {},
  );

/** Turns the owner's field errors into a message about the file's rows. */
const asBadFile =
  (refusalOf: (code: string, messages: string[]) => Error) =>
  (error: unknown): never => {
    if (!(error instanceof Problem && error.extras.errors)) throw error;
    const messages = error.extras.errors.map(({ message }) => message);
    throw badFile(refusalOf(error.code, messages));
  };

const optionsFor = ({ caller, claim }: WriteRequest) => ({
  headers: { ...onBehalfOf(caller), ...(claim && { 'idempotency-key': claim.key }) },
  timeoutMs: FILE_TIMEOUT_MS,
});

/** A workbook is read more than once, so the readers take a file. */
async function readUpload<Read>(body: unknown, read: (file: string) => Promise<Read>): Promise<Read> {
  if (!Buffer.isBuffer(body))
    throw new Problem(415, 'unsupported_media_type', 'Send the file as application/octet-stream');
  const folder = await mkdtemp(join(tmpdir(), 'sanad-upload-'));
  try {
    const file = join(folder, 'upload');
    await writeFile(file, body);
    return await read(file).catch((error: unknown) => {
      throw badFile(error);
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Reads the files that people upload, and hands their rows to the service that owns them. */
@Controller('v1/stores/:store')
export class FilesController {
  constructor(private readonly services: ServiceClient) {}

  @ApiTags('stock')
  @ApiOperation({
    summary: 'Count stock from a file',
    description:
      'As `POST stock/counts`. Each difference also has its `row` in the file, and `file` says which sheets and columns were read.',
  })
  @RequirePermission('stock.move')
  @Post('stock/count-files')
  @Upload()
  async countFile(
    @Param() { store }: StorePath,
    @Query() query: CountFileQuery,
    @Req() { body }: FastifyRequest,
    @Write() request: WriteRequest,
  ) {
    const { locations } = await this.services.store(store);
    const { rows, summary } = await readUpload(body, (file) => readStockFile(file, locations ?? [], query));
    const count = await this.services
      .request('inventory', 'POST /v1/stores/{store}/stock/counts', {
        store,
        query: { preview: query.preview === 'true' },
        body: { ...countOf(rows, query), as_of: query.as_of ?? query.previewed_at },
        ...optionsFor(request),
      })
      .catch(asBadFile((code, messages) => refusalOfCount(code, messages, rows)));
    if (count.stock_moved && query.preview !== 'true')
      throw Problem.of('count_file_repeated', { count: String(count.id) });
    const differences = count.differences.map((difference) => {
      const { row, sheet } = rows[difference.line] ?? {};
      return { ...difference, row, sheet };
    });
    return { ...count, differences, file: summary };
  }

  @ApiTags('cash on delivery')
  @ApiOperation({
    summary: "Import a carrier's statement from a file",
    description: 'As `POST cod/statements`. `file` says which sheets and columns were read.',
  })
  @RequirePermission('payments.record')
  @Post('cod/statement-files')
  @Upload()
  async statementFile(
    @Param() { store }: StorePath,
    @Query() query: StatementFileQuery,
    @Req() { body }: FastifyRequest,
    @Write() request: WriteRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    const { name, reference, amount_column: amountColumn, column, sheet } = query;
    const statement = await readUpload(body, (file) => readStatement(file, { amountColumn, column, sheet }));
    if (query.preview === 'true') {
      void reply.status(200);
      return previewOfStatement(statement);
    }
    const { lines, summary } = statement;
    const imported = await this.services
      .request('orders', 'POST /v1/stores/{store}/cod/statements', {
        store,
        body: { name, reference, lines },
        ...optionsFor(request),
      })
      .catch(
        asBadFile((_code, messages) => refuseRows(messages.map((message) => withRowNumber(message, lines)))),
      );
    return { ...imported, file: summary };
  }
}
