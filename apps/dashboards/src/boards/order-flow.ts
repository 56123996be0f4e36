import { type Board, panel, problemFrom } from '../panels';
import { all, chosen, each, openOfKinds, share } from '../promql';

export const orderFlow: Board = {
  name: 'order-flow',
  title: 'Order flow',
  description: 'Orders from their arrival to the warehouse, and where they wait',
  figures: [
    panel(
      'Placed in the last hour',
      'short',
      'Orders of every channel.',
      chosen.count('sanad_orders_last_hour'),
    ),
    panel(
      'On hold',
      'short',
      'Orders of the last 30 days that wait for a person.',
      chosen.count('sanad_orders_open', { where: 'state="on_hold"' }),
    ),
    problemFrom(
      300,
      panel(
        'Longest undecided',
        's',
        "The oldest of other channels' orders that wait for inventory or a provider.",
        chosen.highest('sanad_placements_oldest_seconds'),
      ),
    ),
    problemFrom(
      1_800,
      panel(
        'Longest wait for a warehouse',
        's',
        'The oldest fulfillment order that is not accepted yet.',
        chosen.highest('sanad_fulfillments_oldest_seconds'),
      ),
    ),
  ],
  sections: {
    Arrivals: [
      panel(
        'Webhooks, all stores',
        'cpm',
        'By outcome. One that is refused names no store that can be trusted.',
        all.perMinute('sanad_webhooks_total', { by: ['outcome'] }),
      ),
      panel('Orders placed', 'short', 'In the hour up to each point.', each.count('sanad_orders_last_hour')),
      panel(
        'Open orders',
        'short',
        'Those of the last 30 days, by commercial state.',
        each.count('sanad_orders_open', { by: ['state'] }),
      ),
    ],
    "Other channels' orders": [
      panel(
        'Waiting',
        'short',
        'Undecided orders, by what they wait for.',
        each.count('sanad_placements_waiting', { by: ['peer'] }),
      ),
      problemFrom(
        300,
        panel(
          'Longest wait',
          's',
          'The age of the oldest undecided order.',
          each.highest('sanad_placements_oldest_seconds', { by: ['peer'] }),
        ),
      ),
      panel(
        'Time to a decision',
        's',
        'From placing to confirmation, hold or cancellation: the 95th percentile of the hour.',
        each.p95OfAnHour('sanad_placement_seconds', { by: ['sequence'] }),
      ),
      panel(
        'Decisions in the hour',
        'short',
        'Under authorize_then_reserve, insufficient_stock is a shortage after the payment was authorized.',
        each.inAnHour('sanad_placement_seconds_count', { by: ['sequence', 'outcome'] }),
        each.inAnHour('sanad_placements_refused_total', { name: 'turned away' }),
      ),
      panel(
        'Rejection rate',
        'percentunit',
        "The share of the hour's decisions that did not confirm the order. Watch it after an outage.",
        share(
          each.inAnHour('sanad_placement_seconds_count', { where: 'outcome!="confirmed"' }),
          each.inAnHour('sanad_placement_seconds_count'),
        ),
      ),
      panel(
        'Stock held for a payment',
        's',
        'How long, by how the hold ended: the 95th percentile of the hour.',
        each.p95OfAnHour('sanad_stock_hold_seconds', { by: ['outcome'] }),
      ),
    ],
    Payments: [
      panel(
        'Operations in the hour',
        'short',
        'As providers answer them. A void or a refund that failed is a failed compensation.',
        each.inAnHour('sanad_payment_operation_seconds_count', { by: ['kind', 'outcome'] }),
      ),
      panel(
        "Time to a provider's answer",
        's',
        'The 95th percentile of the hour.',
        each.p95OfAnHour('sanad_payment_operation_seconds', { by: ['kind'] }),
      ),
      panel(
        'Void rate',
        'percentunit',
        'Voids for each authorization in the hour.',
        share(
          each.inAnHour('sanad_payment_operation_seconds_count', { where: 'kind="void"' }),
          each.inAnHour('sanad_payment_operation_seconds_count', { where: 'kind="authorize"' }),
        ),
      ),
      panel(
        'Authorized, and not confirmed',
        'short',
        "Orders that hold a customer's money and promise nothing yet.",
        each.count('sanad_orders_authorized_unconfirmed'),
      ),
      panel(
        'Unknown outcomes',
        'short',
        'Operations that a provider may or may not have carried out.',
        each.count('sanad_payments_unknown'),
      ),
      panel(
        'Money that differs',
        'short',
        'Open discrepancies. provider_differs is a capture or a refund that the journal has and the provider denies. Empty if there are none.',
        openOfKinds(
          'provider_differs',
          'payment_outcome_unknown',
          'payment_step_failed',
          'refund_amount_unknown',
          'refund_not_in_salla',
          'refund_due',
          'over_refunded',
        ),
      ),
    ],
    Fulfillment: [
      panel(
        'Queues',
        'short',
        'Fulfillment orders that no warehouse has accepted, and packed parcels with no label.',
        each.count('sanad_fulfillments_waiting', { name: 'for a warehouse' }),
        each.count('sanad_parcels_unlabelled', { name: 'for a label' }),
      ),
      problemFrom(
        1_800,
        panel(
          'Longest wait',
          's',
          'The age of the oldest in each queue.',
          each.highest('sanad_fulfillments_oldest_seconds', { name: 'for a warehouse' }),
          each.highest('sanad_remote_write_age_seconds', { where: 'kind="label"', name: 'for a label' }),
        ),
      ),
      panel(
        "Warehouses' reports",
        'cpm',
        'The line for accepted is the rate at which the queue drains.',
        each.perMinute('sanad_warehouse_reports_total', { by: ['type'] }),
      ),
      panel(
        'Cancels and address changes in the hour',
        'short',
        'By outcome.',
        each.inAnHour('sanad_order_request_seconds_count', { by: ['kind', 'outcome'] }),
      ),
      panel(
        'Time to decide them',
        's',
        'The warehouse and Salla must both agree: the 95th percentile of the hour.',
        each.p95OfAnHour('sanad_order_request_seconds', { by: ['kind'] }),
      ),
      panel(
        'Late or in dispute',
        'short',
        'Open discrepancies: steps past their deadline, gaps with a warehouse, and labels that are refused or may exist twice. Empty if there are none.',
        openOfKinds(
          'workflow_overdue',
          'warehouse_overdue',
          'warehouse_unanswered',
          'too_late',
          'address_differs',
          'label_refused',
          'label_overdue',
          'label_unknown',
          'label_not_voided',
        ),
      ),
    ],
  },
};
