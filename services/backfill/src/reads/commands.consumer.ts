import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type BackfillCommand, backfillCommands } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { queueUnlocated } from '../branches/branches.store';
import { queueReads } from '../queue/read-queue.store';

@Controller()
export class CommandsConsumer {
  @Consumes(backfillCommands, { ordered: false })
  async queue(@Payload() messages: Message<BackfillCommand>[], @Ctx() work: UnitOfWork): Promise<void> {
    await queueUnlocated(
      work.manager,
      messages.flatMap(({ body: { type, store_id, order_id, placed_at } }) =>
        type === 'order.locate' && placed_at ? { store_id, order_id, placed_at } : [],
      ),
    );
    await queueReads(
      work.manager,
      messages.flatMap(({ body: { type, store_id, order_id, reason }, cause }) =>
        type === 'order.read' ? { store_id, order_id, reason, cause } : [],
      ),
    );
  }
}
