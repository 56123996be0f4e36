import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type OrderCommand, orderCommands } from '@sanad/contracts';
import { ID, orThrow, validated } from '@sanad/http';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { FulfillmentReport } from '../fulfillment/warehouses/warehouse-requests';
import { type IncomingWarehouseReport, Warehouses } from '../fulfillment/warehouses/warehouses';
import { type IncomingPaymentReport, Providers } from '../payments/providers/providers';
import { Report } from '../payments/records/payment-requests';
import { Acknowledgements } from '../relocation/acknowledgements';
import { type Booked, Booking, bookOrders } from './systems/book-orders';

/** Avro has checked the types. This applies the API's limits too, after dropping nulls, which the API does not take. */
const checked = <T extends object>(type: new () => T, reported: object): T =>
  validated(type, Object.fromEntries(Object.entries(reported).filter(([, value]) => value !== null)));

function reportIn({
  body: { store_id, order_id, payment },
  cause,
}: Message<OrderCommand>): IncomingPaymentReport {
  if (!payment || !ID.test(payment.provider))
    throw new Error("A payment.report command needs a payment, with a provider's id");
  const { provider, ...said } = payment;
  return { store_id, provider, cause, report: checked(Report, { order_id, ...said }) };
}

function warehouseReportIn({
  body: { store_id, fulfillment },
  cause,
}: Message<OrderCommand>): IncomingWarehouseReport {
  if (!fulfillment) throw new Error('A fulfillment.report command needs a fulfillment');
  const { location, lines, ...said } = fulfillment;
  const units = lines?.map(({ id, quantity }) => ({ id, quantity })) ?? null;
  return {
    store_id,
    location,
    actor: location,
    cause,
    report: checked(FulfillmentReport, { ...said, lines: units }),
  };
}

function bookingIn({ body: { store_id, order_id, booking }, cause }: Message<OrderCommand>): Booked {
  if (!booking) throw new Error('An order.acknowledge command needs a booking');
  return Object.assign(checked(Booking, { order_id, ...booking }), { store_id, cause });
}

/** Hands each command to its feature. One that is refused becomes a dead letter. */
@Controller()
export class CommandsConsumer {
  constructor(
    private readonly acknowledgements: Acknowledgements,
    private readonly providers: Providers,
    private readonly warehouses: Warehouses,
  ) {}

  @Consumes(orderCommands, { ordered: false })
  async handleCommands(@Payload() messages: Message<OrderCommand>[], @Ctx() work: UnitOfWork): Promise<void> {
    const ofType = (type: string): Message<OrderCommand>[] =>
      messages.filter(({ body }) => body.type === type);
    for (const { body } of ofType('relocation.acknowledge')) {
      if (!body.acknowledgement) throw new Error('A relocation.acknowledge command needs an acknowledgement');
      await this.acknowledgements.acknowledge(work, body.store_id, body.acknowledgement);
    }
    orThrow(await bookOrders(work, ofType('order.acknowledge').map(bookingIn)));
    await this.providers.applyReports(work, ofType('payment.report').map(reportIn));
    await this.warehouses.applyReports(work, ofType('fulfillment.report').map(warehouseReportIn));
  }
}
