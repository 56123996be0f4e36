import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Idempotency,
  IsId,
  IsUuid,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  toPage,
  UUID,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import {
  type DeadLetter,
  DeadLetters,
  type Discard,
  type InspectedDeadLetter,
  type Replay,
} from '@sanad/messaging';

class ServicePath {
  @IsId('The service that parked it, such as `ingress` or `orders`')
  service!: string;
}

class DeadLetterPath extends ServicePath {
  @IsUuid()
  id!: string;
}

/** Every service has these routes; the gateway picks one by `service`. */
@ApiTags('dead letters')
@Controller('v1/services/:service/dead-letters')
export class DeadLettersController {
  constructor(
    private readonly deadLetters: DeadLetters,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: 'List what a service could not process, oldest first' })
  @RequirePermission('operate')
  @Get()
  async list(@Param() _path: ServicePath, @Query() { cursor, limit }: PageQuery): Promise<Page<DeadLetter>> {
    const letters = await this.deadLetters.list(fromCursor(cursor, UUID), limit + 1);
    return toPage(letters, limit, ({ id }) => id);
  }

  @ApiOperation({ summary: "Read one, decoded. It may hold a customer's details" })
  @RequirePermission('operate')
  @Get(':id')
  async inspect(@Param() { id }: DeadLetterPath): Promise<InspectedDeadLetter> {
    const letter = await this.deadLetters.inspect(id.toLowerCase());
    if (!letter) throw Problem.of('dead_letter_not_found', { id });
    return letter;
  }

  @ApiOperation({
    summary: 'Try a dead letter again',
    description: '`outcome` is `replayed`, or `parked` with the cause if it failed again.',
  })
  @RequirePermission('operate')
  @Post(':id/replay')
  @HttpCode(200)
  replay(@Param() { id }: DeadLetterPath, @Write() request: WriteRequest): Promise<Replay> {
    return this.idempotency.run(request, async (work) =>
      unlessRefused(id, await this.deadLetters.replay(id.toLowerCase(), work)),
    );
  }

  @ApiOperation({
    summary: 'Give up on a dead letter',
    description:
      'The messages that wait behind it follow, in order. Its discrepancy keeps who did so, and why.',
  })
  @RequirePermission('operate')
  @Post(':id/discard')
  @HttpCode(200)
  discard(
    @Param() { id }: DeadLetterPath,
    @Body() { actor = 'api', reason }: WithReason,
    @Write() request: WriteRequest,
  ): Promise<Discard> {
    return this.idempotency.run(request, async (work) =>
      unlessRefused(
        id,
        await this.deadLetters.discard(id.toLowerCase(), `Discarded by ${actor}: ${reason}`, work),
      ),
    );
  }
}

function unlessRefused<Result extends Replay | Discard>(id: string, result: Result): Result {
  if (result.outcome === 'not_found') throw Problem.of('dead_letter_not_found', { id });
  if (result.outcome === 'waiting') throw Problem.of('dead_letter_waits', { first: result.behind });
  return result;
}
