import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { CodView } from '@sanad/extracts';
import {
  fromCursor,
  Idempotency,
  IsFlag,
  IsIntInRange,
  IsListOf,
  IsOneOf,
  IsText,
  OptionalField,
  type Page,
  PageQuery,
  Problem,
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
import { ArrayNotEmpty } from 'class-validator';
import { DataSource, type EntityManager } from 'typeorm';
import { StoreCopies } from '../../lifecycle/store-copies';
import { IsAmount, IsCurrency } from '../../order/money-fields';
import { afterPlace, placeOf } from '../../order/period';
import { MAX_REFERENCE_LENGTH } from '../../order/references.store';
import { showCod } from './cod-view';
import { type Line, type Outcome, OUTCOMES } from './match-line';
import { Statements } from './statements';
import {
  findStatement,
  importStatement,
  listMissingOrders,
  listStatementLines,
  listStatements,
  type Statement,
  sumByOutcome,
} from './statements.store';

const MAX_STATEMENT_LINES = 50_000;

class StatementLine {
  @IsText('Case, spaces, dashes and leading zeros do not matter', MAX_REFERENCE_LENGTH) waybill!: string;
  @IsAmount() amount!: string;
  @OptionalField(IsCurrency()) currency?: string;
  @OptionalField(
    IsFlag('False if the carrier says that the parcel was not delivered. Then nothing is remitted'),
  )
  delivered?: boolean;
  @OptionalField(IsIntInRange(1, 1e7, 'Its row in the file')) row?: number;
}

class ImportStatement extends WithActor {
  @ArrayNotEmpty() @IsListOf(StatementLine, MAX_STATEMENT_LINES) lines!: StatementLine[];
  @OptionalField(IsText("Such as the file's")) name?: string;
  @OptionalField(
    IsText("The carrier's number for this payout. The same lines under another are a new statement"),
  )
  reference?: string;
}

class LinesQuery extends PageQuery {
  @OptionalField(IsOneOf(OUTCOMES)) outcome?: Outcome;
}

export type LineView = Omit<Line, 'seq' | 'key' | 'delivered'>;

export interface StatementView extends Omit<Statement, 'store_id'> {
  state: 'matching' | 'matched';
  /** Each amount is the plain sum of those lines. */
  outcomes: Partial<Record<Outcome, { lines: number; amount: string }>>;
  /** Only in the reply to an import: the same statement had been imported before. */
  is_repeat?: boolean;
}

async function show(
  manager: EntityManager,
  { id, name, actor, imported_at }: Statement,
): Promise<StatementView> {
  const sums = await sumByOutcome(manager, id);
  const state = sums.some(({ outcome }) => outcome === null) ? 'matching' : 'matched';
  const outcomes = Object.fromEntries(
    sums.flatMap(({ outcome, ...sum }) => (outcome ? [[outcome, sum]] : [])),
  );
  return { id, name, actor, imported_at, state, outcomes };
}

@ApiTags('cash on delivery')
@Controller('v1/stores/:store/cod/statements')
export class StatementsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
    private readonly statements: Statements,
  ) {}

  @ApiOperation({
    summary: "Import a carrier's statement, which is then matched by waybill",
    description:
      'The same lines again, in any order, give the same statement. Only those that matched no order paid on delivery are tried again.',
  })
  @RequirePermission('payments.record')
  @Post()
  @TakesLargeBody()
  async import(
    @Param() { store }: StorePath,
    @Body() body: ImportStatement,
    @Write() request: WriteRequest,
  ): Promise<StatementView> {
    await this.copies.mustExist(store);
    return this.idempotency.run(request, async (work) => {
      const { statement, is_repeat } = await importStatement(work.manager, store, body);
      work.afterCommit(() => this.statements.matcher.wake());
      return { ...(await show(work.manager, statement)), is_repeat };
    });
  }

  @ApiOperation({ summary: 'List the statements, newest first' })
  @RequirePermission('read')
  @Get()
  async list(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<Omit<Statement, 'store_id'>>> {
    const rows = await listStatements(this.database.manager, store, fromCursor(cursor, UUID), limit);
    return toPage(rows, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: 'Read what its lines came to' })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() path: UuidPath): Promise<StatementView> {
    return show(this.database.manager, await this.find(path));
  }

  @ApiOperation({ summary: 'List its lines' })
  @RequirePermission('read')
  @Get(':id/lines')
  async lines(
    @Param() path: UuidPath,
    @Query() { outcome, cursor, limit }: LinesQuery,
  ): Promise<Page<LineView>> {
    await this.find(path);
    const rows = await listStatementLines(
      this.database.manager,
      path.id,
      outcome,
      fromCursor(cursor, /^\d{1,9}$/) ?? 0,
      limit,
    );
    return toPage(
      rows,
      limit,
      ({ seq }) => String(seq),
      ({ row, waybill, amount, currency, outcome, order_id, expected }) => ({
        row,
        waybill,
        amount,
        currency,
        outcome,
        order_id,
        expected,
      }),
    );
  }

  @ApiOperation({
    summary: 'List what its carriers collected before its last parcel, and have yet to remit any of',
  })
  @RequirePermission('read')
  @Get(':id/missing')
  async missing(@Param() path: UuidPath, @Query() { cursor, limit }: PageQuery): Promise<Page<CodView>> {
    await this.find(path);
    const after = afterPlace(cursor, null);
    const rows = await listMissingOrders(this.database.manager, path, after, limit);
    return toPage(rows, limit, ({ listed_at, id }) => placeOf(listed_at, id), showCod);
  }

  private async find({ store, id }: UuidPath): Promise<Statement> {
    const statement = await findStatement(this.database.manager, store, id);
    if (!statement) throw Problem.of('statement_not_found', { id });
    return statement;
  }
}
