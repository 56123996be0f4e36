import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import {
  IsOneOf,
  IsUuid,
  Maybe,
  Needs,
  OrderPath,
  Problem,
  Reasoned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { OrderBook } from '../core/order-book';
import { byRequest, Orders } from '../core/orders';
import { recordOf } from '../relocation/relocation';
import { Relocations } from '../relocation/relocations';

const LISTENERS = ['inventory', 'shipments', 'subscribers', 'clock'] as const;

class Retell extends Reasoned {
  @IsOneOf(LISTENERS) to!: (typeof LISTENERS)[number];
  /** Subscribers are told of this, and not of the order. */
  @Maybe(IsUuid()) relocation_id?: string;
}

/** Says again, by the usual message, what somebody has missed of an order. The `clock` only has it derived again. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/retell')
export class RetellController {
  constructor(
    private readonly outbox: Outbox,
    private readonly orders: Orders,
    private readonly relocations: Relocations,
  ) {}

  @Needs('discrepancies.work')
  @Post()
  async retell(
    @Param() path: OrderPath,
    @Body() body: Retell,
    @Write() { cause }: WriteRequest,
  ): Promise<object> {
    const { to, relocation_id, actor, reason } = body;
    const touched = byRequest(path, `retold.${to}`, { actor, reason, cause });
    await this.outbox.transaction(async (work) => {
      const book = await OrderBook.open(work, [touched]);
      const { handling } = book.mustHave(touched);
      if (relocation_id) {
        const its = 'AND subject = $3 AND id = $4';
        const [command] = await this.relocations.writes.select(
          work.manager,
          path.store,
          its,
          path.id,
          relocation_id,
        );
        if (!command) throw Problem.notFound(`relocation ${relocation_id}`);
        book.announce(touched, recordOf(command), {
          ...touched.testimony,
          action: `relocation.${command.state}`,
        });
        return book.save();
      }
      if (to === 'subscribers') {
        book.republish(touched, touched.testimony);
        return book.save();
      }
      if (to === 'inventory') book.forgetStockTold(touched);
      // Only those that have left: telling again of a packed one could buy a label.
      if (to === 'shipments')
        for (const parcel of handling?.fulfillments.flatMap(({ packages }) => packages) ?? [])
          if (parcel.shipped_at) parcel.told = null;
      return this.orders.restate(book, [touched]);
    });
    return {};
  }
}
