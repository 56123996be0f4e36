import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Acknowledgement, type OrderCommand, orderCommands } from '@sanad/contracts';
import { Idempotency, IsId, IsText, Maybe, Problem, StorePath, Write, type WriteRequest } from '@sanad/http';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { type Command, movedOf } from './relocation';
import { enter } from './relocation-ledger';
import { IsOperationKey } from './relocation-requests';
import { type RelocationView, show } from './relocation-view';
import { Relocations } from './relocations';

class Acknowledge {
  @IsOperationKey("The relocation's") operation_key!: string;
  @IsId('The id that the system is registered under') system!: string;
  @Maybe(IsText('Its own, such as the number of its stock transfer')) reference?: string;
}

/** Each system says for itself that it has booked a move, by API or by topic. */
@ApiTags('relocations')
@Controller('v1/stores/:store/relocations/acknowledgements')
export class AcknowledgementsController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly relocations: Relocations,
  ) {}

  @ApiOperation({ summary: 'Say that a system has booked a move. A repeat changes nothing' })
  @Post()
  @HttpCode(200)
  byApi(
    @Param() { store }: StorePath,
    @Body() { operation_key, system, reference }: Acknowledge,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    return this.idempotency.run(request, async (work) =>
      show(
        work.manager,
        await this.acknowledge(work, store, { operation_key, system, reference: reference ?? null }),
      ),
    );
  }

  /** One that is refused becomes a dead letter. */
  @Consumes(orderCommands, { ordered: false })
  async byTopic(@Payload() messages: Message<OrderCommand>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const { body } of messages) {
      if (body.type !== 'relocation.acknowledge') continue;
      if (!body.acknowledgement) throw new Error('A relocation.acknowledge command needs an acknowledgement');
      await this.acknowledge(work, body.store_id, body.acknowledgement);
    }
  }

  private async acknowledge(
    work: UnitOfWork,
    storeId: string,
    { operation_key, system, reference }: Acknowledgement,
  ): Promise<Command> {
    const { manager } = work;
    const command = await this.relocations.withKey(manager, storeId, operation_key);
    if (!command) throw Problem.notFound('relocation with that operation key');
    if (!movedOf(command))
      throw new Problem(
        409,
        'not_moved',
        `Relocation ${command.id} is ${command.state}, and has no move to acknowledge`,
      );
    const registered = await manager.query<unknown[]>('SELECT FROM systems WHERE store_id = $1 AND id = $2', [
      storeId,
      system,
    ]);
    if (registered.length === 0)
      throw Problem.invalid({ field: 'system', message: 'system is not registered in this store' });
    const first = await manager.query<unknown[]>(
      `INSERT INTO acknowledgements AS held VALUES ($1, $2, now(), $3) ON CONFLICT (relocation_id, system)
       DO UPDATE SET acknowledged_at = now(), reference = $3 WHERE held.acknowledged_at IS NULL RETURNING 1`,
      [command.id, system, reference],
    );
    if (first.length > 0) await enter(work, command, 'acknowledgement', { reference }, system);
    else work.afterCommit(() => this.relocations.suppressed(storeId, 'acknowledgement'));
    return command;
  }
}
