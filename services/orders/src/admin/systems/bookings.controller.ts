import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  IsListOf,
  orThrow,
  requireBinding,
  RequirePermission,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { BATCH_RECORDS } from '@sanad/messaging';
import { ArrayNotEmpty } from 'class-validator';
import { Booking, bookOrders } from './book-orders';

class AcknowledgeOrders {
  @ArrayNotEmpty() @IsListOf(Booking, BATCH_RECORDS) acknowledgements!: Booking[];
}

@ApiTags('systems')
@Controller('v1/stores/:store/acknowledgements')
export class BookingsController {
  constructor(private readonly idempotency: Idempotency) {}

  @ApiOperation({
    summary: 'Acknowledge that a system has booked orders, each up to a version. A repeat changes nothing',
  })
  @RequirePermission('orders.acknowledge')
  @Post()
  @HttpCode(200)
  acknowledge(
    @Param() { store }: StorePath,
    @Body() { acknowledgements }: AcknowledgeOrders,
    @Write() request: WriteRequest,
  ): Promise<{ taken: number }> {
    for (const { system } of acknowledgements) requireBinding(request.caller, 'systems', system);
    return this.idempotency.run(request, async (work) => {
      const booked = acknowledgements.map((booking) =>
        Object.assign({}, booking, { store_id: store, cause: request.cause }),
      );
      orThrow(await bookOrders(work, booked));
      return { taken: acknowledgements.length };
    });
  }
}
