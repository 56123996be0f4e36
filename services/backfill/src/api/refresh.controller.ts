import { Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Idempotency, OrderPath, Problem, RequirePermission, Write, type WriteRequest } from '@sanad/http';
import { isSallaId } from '@sanad/salla';
import { callSallaForRequest } from '@sanad/service-clients';
import { BackfillMetrics } from '../common/backfill-metrics';
import { Peers } from '../common/peers';
import { type OrderReading, readOrder, saveReading } from '../observing/order-reading';

export interface Refreshed {
  outcome: OrderReading['outcome'];
  cause: string | null;
  /** The order's audit trail shows this once the read has been applied. */
  correlation_id: string;
}

@ApiTags('orders')
@Controller('v1/stores/:store/orders/:id/refresh')
export class RefreshController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly peers: Peers,
    private readonly metrics: BackfillMetrics,
  ) {}

  @ApiOperation({
    summary: 'Read an order from Salla now',
    description:
      '`outcome` is `read`, `missing` if Salla has no such order, or `unreadable`. The order follows a moment later.',
  })
  @RequirePermission('salla.refresh')
  @Post()
  @HttpCode(200)
  refresh(@Param() { store, id }: OrderPath, @Write() request: WriteRequest): Promise<Refreshed> {
    if (!isSallaId(id)) throw Problem.of('order_not_in_salla', { id });
    return this.idempotency.runAfter(
      request,
      () => callSallaForRequest(this.peers.sender(store), (salla) => readOrder(salla, id, null)),
      async (work, reading) => {
        const { outcome } = reading;
        await saveReading(work, { store_id: store, order_id: id }, reading, request.cause);
        this.metrics.reads.add(1, { store, outcome });
        const cause = reading.outcome === 'unreadable' ? reading.cause : null;
        return { outcome, cause, correlation_id: request.cause.correlationId };
      },
    );
  }
}
