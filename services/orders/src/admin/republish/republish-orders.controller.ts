import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import {
  IsOneOf,
  IsUuid,
  OptionalField,
  OrderPath,
  Problem,
  RequirePermission,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { OrderBatch } from '../../lifecycle/order-batch';
import { changedByRequest, OrderRecomputer } from '../../lifecycle/order-recomputer';
import { recordOf } from '../../relocation/relocation';
import { Relocations } from '../../relocation/relocations';
import { findRelocation } from './republish.store';

const LISTENERS = ['inventory', 'shipments', 'subscribers', 'clock'] as const;

class RepublishOrders extends WithReason {
  @IsOneOf(LISTENERS) to!: (typeof LISTENERS)[number];
  /** Republishes this relocation instead of the order. */
  @OptionalField(IsUuid()) relocation_id?: string;
}

/** Republishes the message about an order that a consumer has missed. For `clock`, the order is only recomputed. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/retell')
export class RepublishOrdersController {
  constructor(
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    private readonly relocations: Relocations,
  ) {}

  @RequirePermission('discrepancies.work')
  @Post()
  async republish(
    @Param() path: OrderPath,
    @Body() body: RepublishOrders,
    @Write() { cause }: WriteRequest,
  ): Promise<object> {
    const { to, relocation_id, actor, reason } = body;
    const touched = changedByRequest(path, `retold.${to}`, { actor, reason, cause });
    await this.outbox.transaction(async (work) => {
      const batch = await OrderBatch.open(work, [touched]);
      const { handling } = batch.getOrFail(touched);
      if (relocation_id) {
        const command = await findRelocation(this.relocations, work.manager, touched, relocation_id);
        if (!command) throw Problem.of('relocation_not_found', { id: relocation_id });
        batch.publishRelocation(touched, recordOf(command), {
          ...touched.audit,
          action: `relocation.${command.state}`,
        });
        return batch.save();
      }
      if (to === 'subscribers') {
        batch.republish(touched, touched.audit);
        return batch.save();
      }
      if (to === 'inventory') batch.resendStockDemand(touched);
      // Only shipped parcels: republishing a packed one could buy a label.
      if (to === 'shipments')
        for (const parcel of handling?.fulfillments.flatMap(({ packages }) => packages) ?? [])
          if (parcel.shipped_at) parcel.told = null;
      return this.orders.recompute(batch, [touched]);
    });
    return {};
  }
}
