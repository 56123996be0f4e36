# docs/runbooks.md has a section for each alert, and alerts.test.yml a test.
# Instances of a service read the same gauges, so every rule takes their `max`.
groups:
  - name: messaging
    rules:
      # A service gives this gauge only while it runs and can read its database.
      - alert: ServiceDown
        expr: |
          absent(sanad_outbox_pending{service="ingress"})
          or absent(sanad_outbox_pending{service="stores"})
          or absent(sanad_outbox_pending{service="backfill"})
          or absent(sanad_outbox_pending{service="orders"})
          or absent(sanad_outbox_pending{service="inventory"})
          or absent(sanad_outbox_pending{service="shipments"})
          or absent(sanad_outbox_pending{service="egress"})
          or absent(sanad_outbox_pending{service="accounting"})
          or absent(sanad_outbox_pending{service="reconciliation"})
          or label_replace(absent(up{job="gateway"} == 1), "service", "gateway", "", "")
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No instance of {{ $labels.service }} is working, so its part of every order waits
          runbook_url: docs/runbooks.md#servicedown

      # A stranger's calls are refused too, so it takes the absence of good ones.
      - alert: WebhooksRefused
        expr: |
          sum(rate(sanad_webhooks_total{outcome=~"unverified|unstored"}[5m])) > 0
          unless sum(rate(sanad_webhooks_total{outcome=~"translated|ignored|repeat"}[5m])) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Every webhook is being refused, so orders arrive only with the sweeps
          runbook_url: docs/runbooks.md#webhooksrefused

      - alert: OutboxStuck
        expr: max by (service) (sanad_outbox_oldest_seconds) > 120
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The events of {{ $labels.service }} are not leaving, so partners and services act on old news
          runbook_url: docs/runbooks.md#outboxstuck

      - alert: ConsumerBehind
        expr: max by (service) (sanad_consumer_oldest_seconds) >= 300
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.service }} service is five minutes or more behind its messages
          runbook_url: docs/runbooks.md#consumerbehind

      - alert: DeadLetters
        expr: max by (service) (sanad_dead_letters) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} service has parked messages, so some orders are out of date
          runbook_url: docs/runbooks.md#deadletters

      - alert: JobStalled
        expr: max by (service, name) (sanad_job_stalled) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The job "{{ $labels.name }}" of {{ $labels.service }} keeps failing or is stuck, so its work is not being done
          runbook_url: docs/runbooks.md#jobstalled

      - alert: TasksSetAside
        expr: max by (service, name) (sanad_job_tasks_set_aside) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The job "{{ $labels.name }}" of {{ $labels.service }} keeps failing on some orders or stores
          runbook_url: docs/runbooks.md#taskssetaside

      - alert: SallaDown
        expr: max(sanad_salla_outage_seconds) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Salla is failing for every store, so sweeps and writes are waiting
          runbook_url: docs/runbooks.md#salladown

      - alert: SlotHoldsWal
        expr: max by (service) (sanad_slot_retained_bytes) > 1024 ^ 3
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The Debezium slot of {{ $labels.service }} holds over 1 GiB, and will fill PostgreSQL's disk
          runbook_url: docs/runbooks.md#slotholdswal

  - name: orders
    rules:
      - alert: OrdersUndecided
        expr: max by (store, peer) (sanad_placements_oldest_seconds) > 300
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Orders of store {{ $labels.store }} have waited five minutes for their {{ $labels.peer }}
          runbook_url: docs/runbooks.md#ordersundecided

      - alert: OrdersOverdue
        expr: max by (store) (sanad_discrepancies{kind="workflow_overdue", severity="serious"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Orders of store {{ $labels.store }} are stuck at a step that has passed its deadline
          runbook_url: docs/runbooks.md#ordersoverdue

      - alert: PaymentsInDoubt
        expr: max by (store, kind) (sanad_discrepancies{kind=~"payment_outcome_unknown|provider_differs|payment_step_failed|refund_not_in_salla"}) > 0
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: The money of store {{ $labels.store }} may not be what its journal says ({{ $labels.kind }})
          runbook_url: docs/runbooks.md#paymentsindoubt

      - alert: WarehouseBehind
        expr: max by (store) (sanad_fulfillments_oldest_seconds) > 1800
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: An order of store {{ $labels.store }} has waited half an hour for its warehouse to accept it
          runbook_url: docs/runbooks.md#warehousebehind

  - name: salla
    rules:
      - alert: StoreCutOff
        expr: max by (store, kind) (sanad_discrepancies{kind=~"store_access|store_silent"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Sanad is not hearing from store {{ $labels.store }} ({{ $labels.kind }})
          runbook_url: docs/runbooks.md#storecutoff

      - alert: HealingBehind
        expr: max by (store) (sanad_healing_lag_seconds) > 3600
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Store {{ $labels.store }} has had no sweep for an hour, so a lost webhook would go unseen
          runbook_url: docs/runbooks.md#healingbehind

      - alert: SallaThrottling
        expr: sum by (store) (rate(sanad_salla_calls_total{status="429"}[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Salla keeps refusing the calls of store {{ $labels.store }}, so its reads and writes are late
          runbook_url: docs/runbooks.md#sallathrottling

      # The counter starts at zero for each store, so the first one counts.
      - alert: BackfillNearLimit
        expr: sum by (store) (increase(sanad_backfill_slow_passes_total[30m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A pass over the orders of store {{ $labels.store }} has used 10 of Salla's 15 minutes
          runbook_url: docs/runbooks.md#backfillnearlimit

  - name: stock and shipping
    rules:
      - alert: ReservationsNotReleased
        expr: |
          max by (store) (sanad_reservations_overdue_seconds) > 300
          or max by (store) (sanad_discrepancies{kind="reservation_orphaned"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Store {{ $labels.store }} cannot sell stock that is held for nobody
          runbook_url: docs/runbooks.md#reservationsnotreleased

      - alert: StockOversold
        expr: max by (store) (sanad_discrepancies{kind="stock_shortage"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Store {{ $labels.store }} has promised more than a branch has
          runbook_url: docs/runbooks.md#stockoversold

      - alert: LedgerBroken
        expr: max by (store) (sanad_ledger_breaks) > 0
        labels: { severity: critical }
        annotations:
          summary: The stock ledger of store {{ $labels.store }} does not add up
          runbook_url: docs/runbooks.md#ledgerbroken

      - alert: RelocationStuck
        expr: max by (store, kind) (sanad_discrepancies{kind=~"relocation_stuck|relocation_needs_review"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Nobody knows which branch has an order of store {{ $labels.store }} ({{ $labels.kind }})
          runbook_url: docs/runbooks.md#relocationstuck

      - alert: ParcelsUncollected
        expr: max by (store) (sanad_discrepancies{kind="parcel_uncollected"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Parcels of store {{ $labels.store }} have waited for their carrier longer than its policy allows
          runbook_url: docs/runbooks.md#parcelsuncollected

  - name: reconciliation
    rules:
      - alert: DiscrepancyPersists
        expr: max by (store, kind) (sanad_discrepancy_oldest_seconds{severity="serious"}) > 4 * 3600
        labels: { severity: warning }
        annotations:
          summary: A serious discrepancy of store {{ $labels.store }} has been open for four hours ({{ $labels.kind }})
          runbook_url: docs/runbooks.md#discrepancypersists

      - alert: ReconciliationBehind
        expr: max by (store) (sanad_reconciliation_backlog_seconds) > 900
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The orders of store {{ $labels.store }} are not being compared, so a lost message would go unseen
          runbook_url: docs/runbooks.md#reconciliationbehind

      - alert: AlertsUndelivered
        expr: max(sanad_alerts_undelivered) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Sanad's own alerts are not reaching anybody
          runbook_url: docs/runbooks.md#alertsundelivered
