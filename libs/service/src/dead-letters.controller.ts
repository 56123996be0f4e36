import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Idempotency,
  IsId,
  IsUuid,
  Needs,
  UUID,
  type Page,
  PageQuery,
  Problem,
  toPage,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { type DeadLetter, DeadLetters, type Replay } from '@sanad/messaging';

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
  @Needs('operate')
  @Get()
  async list(@Param() _path: ServicePath, @Query() { cursor, limit }: PageQuery): Promise<Page<DeadLetter>> {
    const letters = await this.deadLetters.list(fromCursor(cursor, UUID), limit + 1);
    return toPage(
      letters,
      limit,
      ({ id }) => id,
      (letter) => letter,
    );
  }

  @ApiOperation({
    summary: 'Try a dead letter again',
    description: '`outcome` is `replayed`, or `parked` with the cause if it failed again.',
  })
  @Needs('operate')
  @Post(':id/replay')
  @HttpCode(200)
  replay(@Param() { id }: DeadLetterPath, @Write() request: WriteRequest): Promise<Replay> {
    return this.idempotency.run(request, async (work) => {
      const replay = await this.deadLetters.replay(id.toLowerCase(), work);
      if (replay.outcome === 'not_found') throw Problem.notFound(`dead letter ${id}`);
      if (replay.outcome === 'waiting') {
        throw new Problem(409, 'waiting', `This message waits behind ${replay.behind}; replay that one`);
      }
      return replay;
    });
  }
}
