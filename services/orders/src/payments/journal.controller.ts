import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type JournalEntry, type Money, type Order, type PaymentTotals } from '@sanad/contracts';
import { Idempotency, Needs, OrderPath, Problem, Reasoned, Write, type WriteRequest } from '@sanad/http';
import { toMoney } from '@sanad/money';
import { DataSource } from 'typeorm';
import type { Account } from '../core/journal/account';
import { accountOf } from '../core/journal/accounts.store';
import { showEntry } from '../core/journal/entry';
import { type OperationView, showOperation } from '../core/journal/operation';
import { tally, totalOf } from '../core/journal/tally';
import { findingsOn } from '../core/order-findings';
import { byRequest, Orders, type Touched } from '../core/orders';
import { type HeldOrder, noSuchOrder } from '../core/orders.store';
import { checkReversible, recordPayment, restoreEntry } from './correct-journal';
import { EntryPath, RecordPayment } from './payment-requests';

export type PaymentsView = Partial<PaymentTotals> & {
  state: Order['states']['payment'];
  refunding?: Money;
  refundable?: Money;
  /** What the customer is still owed, while the order has the finding `refund_due`. Only a read gives it. */
  refund_due?: Money;
  entries: JournalEntry[];
  operations: OperationView[];
};

function showPayments({ id, total, payments, states }: Order, account: Account): PaymentsView {
  const currency = total?.currency ?? '';
  const { setAside, refunding, refundable } = tally(account, currency);
  const why = new Map([...setAside].map(([entry, fault]) => [entry.id, fault]));
  return {
    state: states.payment,
    ...payments,
    ...(total && {
      refunding: toMoney({ minor: totalOf(refunding), currency }),
      refundable: toMoney({ minor: refundable, currency }),
    }),
    entries: account.entries.map((entry) => showEntry(entry, why.get(entry.id))),
    operations: account.operations.map((operation) => showOperation(id, operation)),
  };
}

@ApiTags('payments')
@Controller('v1/stores/:store/orders/:id/payments')
export class JournalController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly orders: Orders,
  ) {}

  @ApiOperation({
    summary: "Read an order's journal, its totals, and what has been asked of providers and of Salla",
  })
  @Needs('read')
  @Get()
  read(@Param() { store, id }: OrderPath): Promise<PaymentsView> {
    const ref = { store_id: store, order_id: id };
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const [order] = await manager.query<Pick<HeldOrder, 'snapshot' | 'troubles'>[]>(
        'SELECT snapshot, troubles FROM orders WHERE store_id = $1 AND id = $2',
        [store, id],
      );
      if (!order) throw noSuchOrder(ref);
      const refund_due = findingsOn(order).refund_due?.owed;
      return { ...showPayments(order.snapshot, await accountOf(manager, ref)), refund_due };
    });
  }

  @ApiOperation({ summary: 'Record a bank transfer, or another payment that Sanad did not ask for' })
  @Needs('payments.record')
  @Post()
  record(
    @Param() path: OrderPath,
    @Body() body: RecordPayment,
    @Write() request: WriteRequest,
  ): Promise<PaymentsView> {
    const touched = byRequest(path, 'payment.recorded', { actor: body.actor, cause: request.cause });
    return this.change(request, touched, (account, order) => recordPayment(order, account, body));
  }

  @ApiOperation({ summary: 'Take back an entry that is wrong, by adding its reversal. It moves no money' })
  @Needs('payments.record')
  @Post(':entry/reversal')
  @HttpCode(200)
  reverse(
    @Param() path: EntryPath,
    @Body() { reason, actor = 'api' }: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<PaymentsView> {
    const touched = byRequest(path, 'payment.reversed', { actor, reason, cause: request.cause });
    return this.change(request, touched, (account, order) => {
      const entry = account.standing.find(({ id }) => id === path.entry.toLowerCase());
      if (!entry) throw Problem.notFound(`standing entry ${path.entry} in the journal of order ${path.id}`);
      checkReversible(order, account, entry);
      account.reverse(entry, { source: 'outside', actor, reason });
    });
  }

  @ApiOperation({ summary: 'Book again an entry that was reversed by mistake' })
  @Needs('payments.record')
  @Post(':entry/restore')
  @HttpCode(200)
  restore(
    @Param() path: EntryPath,
    @Body() { reason, actor = 'api' }: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<PaymentsView> {
    const touched = byRequest(path, 'payment.restored', { actor, reason, cause: request.cause });
    return this.change(request, touched, (account) =>
      restoreEntry(account, path.entry.toLowerCase(), { actor, reason }),
    );
  }

  private change(
    request: WriteRequest,
    touched: Touched,
    decide: (account: Account, order: Order) => void,
  ): Promise<PaymentsView> {
    return this.idempotency.run(request, async (work) => {
      const book = await this.orders.change(work, touched, (opened, order) => {
        decide(opened.account(touched), order);
        return opened;
      });
      return showPayments(book.mustHave(touched).snapshot, book.account(touched));
    });
  }
}
