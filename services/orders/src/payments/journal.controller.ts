import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type JournalEntry, type Money, type Order, type PaymentTotals } from '@sanad/contracts';
import { Idempotency, Needs, OrderPath, Problem, Reasoned, Write, type WriteRequest } from '@sanad/http';
import { toMoney } from '@sanad/money';
import { DataSource } from 'typeorm';
import type { Account } from '../core/journal/account';
import { accountOf } from '../core/journal/accounts.store';
import { showEntry } from '../core/journal/entry';
import { isDisowned, type OperationView, showOperation } from '../core/journal/operation';
import { tally, totalOf } from '../core/journal/tally';
import { minorIn, refuseField } from '../core/money-fields';
import { OrderRow } from '../core/order.entity';
import { byRequest, Orders, type Touched } from '../core/orders';
import { noSuchOrder } from '../core/orders.store';
import { pastInstantOf } from '../core/time-fields';
import { EntryPath, RecordPayment } from './payment-requests';

export type PaymentsView = Partial<PaymentTotals> & {
  state: Order['states']['payment'];
  refunding?: Money;
  refundable?: Money;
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

function record(order: Order, account: Account, asked: RecordPayment): void {
  const { kind = 'capture', reference, actor = 'api' } = asked;
  if (!order.total)
    throw new Problem(409, 'order_incomplete', `The total of order ${order.id} is not known yet`);
  const { currency } = order.total;
  const minor = minorIn(currency, asked.amount, 'amount');
  if (minor === 0) throw refuseField('amount', 'must be more than zero');
  if (kind === 'remittance' && order.payment_method !== 'cod')
    throw refuseField('kind', 'is remittance, and the order is not paid on delivery');
  const occurred_at = pastInstantOf(asked.paid_at, 'paid_at', account.now);
  const key = `outside:${kind}:${reference}`;
  const earlier = account.standing.find((entry) => entry.key === key);
  if (earlier && earlier.minor !== minor)
    throw refuseField('reference', 'has been recorded with another amount');
  if (earlier) return;
  account.mustHaveRoom();
  const { method = kind === 'capture' ? 'bank' : 'cod' } = asked;
  account.post({ kind, key, minor, currency, method, source: 'outside', reference, occurred_at, actor });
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
      const order = await manager.findOneBy(OrderRow, { store_id: store, id });
      if (!order) throw noSuchOrder(ref);
      return showPayments(order.snapshot, await accountOf(manager, ref));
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
    return this.change(request, touched, (account, order) => record(order, account, body));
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
      const before = tally(account, order.total?.currency ?? '');
      const isRefunded = before.captured - (entry.minor ?? 0) < before.refunded + totalOf(before.refunding);
      if (entry.kind === 'capture' && before.counted.some(({ id }) => id === entry.id) && isRefunded)
        throw new Problem(
          409,
          'exceeds_captured',
          'Without this capture, the refunds would exceed the captures',
        );
      // The saga would find the step undone, and ask for it a second time.
      if (
        entry.source === 'provider' &&
        account.operations.some((one) => one.id === entry.id && !isDisowned(one)) &&
        !before.setAside.has(entry)
      )
        throw new Problem(
          409,
          'not_allowed',
          'The provider did this when Sanad asked, and only its own report can undo it',
        );
      account.reverse(entry, { source: 'outside', actor, reason });
    });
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
