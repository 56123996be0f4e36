import { Body, Controller, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  IsText,
  MAX_FIELD_ERRORS,
  OptionalField,
  orThrow,
  type Page,
  PageQuery,
  PreviewQuery,
  Problem,
  requireLocation,
  RequirePermission,
  StorePath,
  TakesLargeBody,
  toPage,
  UUID,
  UuidPath,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ArrayMaxSize, ArrayNotEmpty, IsIn } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { LessThan } from 'typeorm';
import { AS_OF, asOf } from '../common/stock-fields';
import type { StoreScope } from '../common/table.store';
import { StockService } from '../stock/stock.service';
import { Count } from './count.entity';
import { reviewCount, takeCount } from './counts';
import { resolveLines } from './resolve-lines';

const MAX_LINES = 50_000;

/** A time this little ahead is another machine's clock. A day's end may be further, and means now too. */
const MAX_CLOCK_LEAD_MS = 5 * 60_000;

const SUMMARY = {
  id: true,
  reference: true,
  state: true,
  as_of: true,
  actor: true,
  created_at: true,
  counted: true,
};

class SendCount extends WithActor {
  @ApiProperty({
    type: 'array',
    maxItems: MAX_LINES,
    items: {
      type: 'object',
      required: ['quantity'],
      properties: {
        item: { type: 'string' },
        sku: { type: 'string', description: 'Without `item`, it must match exactly one' },
        name: { type: 'string', description: 'For an item that has none' },
        location: {
          type: 'string',
          description: 'Its id or name. A store with one location can leave it out',
        },
        quantity: { type: 'integer', description: 'Units on hand, reserved and blocked ones included' },
        exported_quantity: {
          type: 'integer',
          description:
            'What was on hand in the export that it comes from. A line with that quantity changes nothing',
        },
        is_counted: { type: 'boolean', description: 'It is a count even if it equals `exported_quantity`' },
      },
    },
  })
  @ArrayMaxSize(MAX_LINES)
  @ArrayNotEmpty()
  lines!: unknown[];

  @OptionalField(IsText(`When it was counted; now by default. ${AS_OF}`)) as_of?: string;
  @OptionalField(IsText('Your own. The same reference and lines again change nothing')) reference?: string;
}

class ReviewPath extends UuidPath {
  @ApiProperty({ enum: ['approve', 'reject'] }) @IsIn(['approve', 'reject']) verdict!: string;
}

export type CountSummary = Pick<Count, keyof typeof SUMMARY>;
export type CountView = Omit<CountSummary, 'id'> &
  Pick<Count, 'differences'> & {
    id: string | null;
    repeated: boolean;
    /** With `repeated`: a new count with these lines would change stock, and this repeat has not. */
    stock_moved: boolean;
  };

function viewOf({ id, reference, state, as_of, actor, created_at, counted, differences }: Count): CountView {
  const summary = { id, reference, state, as_of, actor, created_at, counted };
  return { ...summary, differences, repeated: false, stock_moved: false };
}

async function findCount({ manager, storeId }: StoreScope, id: string): Promise<Count> {
  const count = await manager.findOneBy(Count, { store_id: storeId, id });
  if (!count) throw Problem.of('stock_count_not_found', { count: id });
  return count;
}

function countTime(text: string | undefined, zone: string, now: string): string {
  if (text === undefined) return now;
  const moment = asOf(text, zone);
  const start = text.length === 'yyyy-mm-dd'.length ? asOf(`${text}T00:00`, zone) : moment;
  if (Date.parse(start) > Date.parse(now) + MAX_CLOCK_LEAD_MS)
    throw Problem.of('count_in_future', { field: 'as_of' });
  return moment < now ? moment : now;
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock/counts')
export class CountsController {
  constructor(private readonly stock: StockService) {}

  @ApiOperation({
    summary: 'Submit a stock count: the quantities on hand at a given time',
    description: '`state` is `applied`, `held` for review, or `compared` where Salla owns the stock.',
  })
  @RequirePermission('stock.move')
  @Post()
  @TakesLargeBody()
  send(
    @Param() { store }: StorePath,
    @Query() { preview }: PreviewQuery,
    @Body() body: SendCount,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CountView> {
    const isPreview = preview === 'true';
    if (isPreview) void reply.status(200);
    return this.stock.write(store, { ...request, actor: body.actor }, async (batch, by) => {
      const time = countTime(body.as_of, batch.store.timezone, batch.ledger.now);
      const { lines, errors } = await resolveLines(batch, body.lines);
      if (errors.length > 0) throw Problem.invalid(...errors.slice(0, MAX_FIELD_ERRORS));
      for (const { location } of lines) requireLocation(caller, location);
      const given = {
        lines,
        asOf: time,
        isTimeGiven: body.as_of !== undefined,
        reference: body.reference ?? null,
      };
      const { count, ...repeat } = orThrow(await takeCount(batch, given, isPreview, by));
      return { ...viewOf(count), id: isPreview && !repeat.repeated ? null : count.id, ...repeat };
    });
  }

  @ApiOperation({ summary: 'List the counts, newest first' })
  @RequirePermission('read')
  @Get()
  async list(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<CountSummary>> {
    const before = fromCursor(cursor, UUID);
    const counts = await this.stock.scope(store).manager.find(Count, {
      select: SUMMARY,
      where: { store_id: store, ...(before && { id: LessThan(before) }) },
      order: { id: 'DESC' },
      take: limit + 1,
    });
    return toPage(counts, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: 'Read a count, with the lines that differed' })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() path: UuidPath): Promise<CountView> {
    return viewOf(await findCount(this.stock.scope(path.store), path.id));
  }

  @ApiOperation({ summary: 'Approve or reject a count that is held' })
  @RequirePermission('stock.manage')
  @Post(':id/:verdict')
  @HttpCode(200)
  review(
    @Param() path: ReviewPath,
    @Body() { actor }: WithActor,
    @Write() request: WriteRequest,
  ): Promise<CountView> {
    return this.stock.write(path.store, { ...request, actor }, async (batch, by) => {
      const state = path.verdict === 'approve' ? 'applied' : 'rejected';
      return viewOf(orThrow(await reviewCount(batch, await findCount(batch, path.id), state, by)));
    });
  }
}
