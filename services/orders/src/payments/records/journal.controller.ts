import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { JournalEntry, Money, Order, PaymentTotals } from '@sanad/contracts';
import {
  Idempotency,
  OrderPath,
  orThrow,
  RequirePermission,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { toMoney } from '@sanad/money';
import { Refusal, refuse } from '@sanad/refusals';
import { DataSource } from 'typeorm';
import { findingsOn } from '../../lifecycle/order-findings';
import { changedByRequest, type ChangedOrder, OrderRecomputer } from '../../lifecycle/order-recomputer';
import { noSuchOrder, type StoredOrder } from '../../order/orders.store';
import { type Entry, isInferred, showEntry } from '../journal/entry';
import type { Journal } from '../journal/journal';
import { journalTotals, sumAmounts } from '../journal/journal-totals';
import { journalOf } from '../journal/journal.store';
import { type OperationView, showOperation } from '../journal/operation';
import { checkReversible, recordPayment, restoreEntry } from './correct-journal';
import { findOrderWithFindings } from './operations.store';
import { EntryPath, RecordPayment } from './payment-requests';

type EntryView = JournalEntry & {
  reversed: boolean;
  /** The reversed entry that this one books again. */
  restores: string | null;
  next_actions: ('reverse' | 'restore')[];
};

export type PaymentsView = Partial<PaymentTotals> & {
  state: Order['states']['payment'];
  refunding?: Money;
  refundable?: Money;
  /** What the customer is still owed, while the order has the finding `refund_due`. */
  refund_due?: Money;
  /** Salla shows a refund whose amount a person must record from its dashboard. */
  salla_refund_unclear: boolean;
  entries: EntryView[];
  operations: OperationView[];
};

function showEntries(order: Order, journal: Journal, setAside: Map<Entry, string>): EntryView[] {
  const why = new Map([...setAside].map(([entry, fault]) => [entry.id, fault]));
  // A capture that was matched stands as Salla's transaction, whatever its own source.
  const current = new Map(journal.standing.map((entry) => [entry.id, entry]));
  const restorable = new Set(journal.dismissed.filter(isInferred).map(({ id }) => id));
  const actionsOn = ({ id }: Entry): EntryView['next_actions'] => {
    const entry = current.get(id);
    if (entry) return checkReversible(order, journal, entry) ? [] : ['reverse'];
    return restorable.has(id) ? ['restore'] : [];
  };
  return journal.entries.map((entry) => ({
    ...showEntry(entry, why.get(entry.id)),
    reversed: entry.kind !== 'reversal' && entry.kind !== 'match' && !current.has(entry.id),
    restores: entry.restores ?? null,
    next_actions: actionsOn(entry),
  }));
}

function showPayments(stored: StoredOrder, journal: Journal): PaymentsView {
  const { id, total, payments, states } = stored.snapshot;
  const currency = total?.currency ?? '';
  const { setAside, refunding, refundable, unquantified } = journalTotals(journal, currency);
  const findings = findingsOn(stored);
  return {
    state: states.payment,
    ...payments,
    ...(total && {
      refunding: toMoney({ minor: sumAmounts(refunding), currency }),
      refundable: toMoney({ minor: refundable, currency }),
    }),
    refund_due: findings.refund_due?.owed,
    salla_refund_unclear: unquantified.length > 0 || 'refund_unconfirmed' in findings,
    entries: showEntries(stored.snapshot, journal, setAside),
    operations: journal.operations.map((operation) => showOperation(id, operation)),
  };
}

@ApiTags('payments')
@Controller('v1/stores/:store/orders/:id/payments')
export class JournalController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly orders: OrderRecomputer,
  ) {}

  @ApiOperation({
    summary: "Read an order's journal, its totals, and what has been asked of providers and of Salla",
  })
  @RequirePermission('read')
  @Get()
  read(@Param() { store, id }: OrderPath): Promise<PaymentsView> {
    const ref = { store_id: store, order_id: id };
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const order = await findOrderWithFindings(manager, store, id);
      if (!order) throw noSuchOrder(ref);
      return showPayments(order, await journalOf(manager, ref));
    });
  }

  @ApiOperation({ summary: 'Record a bank transfer, or another payment that Sanad did not ask for' })
  @RequirePermission('payments.record')
  @Post()
  record(
    @Param() path: OrderPath,
    @Body() body: RecordPayment,
    @Write() request: WriteRequest,
  ): Promise<PaymentsView> {
    const touched = changedByRequest(path, 'payment.recorded', { actor: body.actor, cause: request.cause });
    return this.change(request, touched, (journal, order) => recordPayment(order, journal, body));
  }

  @ApiOperation({ summary: 'Take back an entry that is wrong, by adding its reversal. It moves no money' })
  @RequirePermission('payments.record')
  @Post(':entry/reversal')
  @HttpCode(200)
  reverse(
    @Param() path: EntryPath,
    @Body() { reason, actor = 'api' }: WithReason,
    @Write() request: WriteRequest,
  ): Promise<PaymentsView> {
    const touched = changedByRequest(path, 'payment.reversed', { actor, reason, cause: request.cause });
    return this.change(request, touched, (journal, order) => {
      const entry = journal.standing.find(({ id }) => id === path.entry.toLowerCase());
      if (!entry) return refuse('journal_entry_not_found', { entry: path.entry, order: path.id });
      const refusal = checkReversible(order, journal, entry);
      if (refusal) return refusal;
      journal.reverse(entry, { source: 'outside', actor, reason });
    });
  }

  @ApiOperation({ summary: 'Book again an entry that was reversed by mistake' })
  @RequirePermission('payments.record')
  @Post(':entry/restore')
  @HttpCode(200)
  restore(
    @Param() path: EntryPath,
    @Body() { reason, actor = 'api' }: WithReason,
    @Write() request: WriteRequest,
  ): Promise<PaymentsView> {
    const touched = changedByRequest(path, 'payment.restored', { actor, reason, cause: request.cause });
    return this.change(request, touched, (journal) =>
      restoreEntry(journal, path.entry.toLowerCase(), { actor, reason }),
    );
  }

  private change(
    request: WriteRequest,
    touched: ChangedOrder,
    decide: (journal: Journal, order: Order) => Refusal | undefined,
  ): Promise<PaymentsView> {
    return this.idempotency.run(request, async (work) => {
      const batch = await this.orders.change(work, touched, (opened, order) => {
        orThrow(decide(opened.journal(touched), order));
        return opened;
      });
      return showPayments(batch.getOrFail(touched), batch.journal(touched));
    });
  }
}
