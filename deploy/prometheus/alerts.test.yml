# promtool test rules alerts.test.yml
# In each test, trouble begins after some minutes. A second store or service stays just short of it, and must never fire.
rule_files:
  - alerts.yml

tests:
  - interval: 1m
    input_series:
      - series: sanad_outbox_pending{service="ingress"}
        values: 0x30
      - series: sanad_outbox_pending{service="stores"}
        values: 0x30
      - series: sanad_outbox_pending{service="backfill"}
        values: 0x30
      - series: sanad_outbox_pending{service="shipments"}
        values: 0x30
      - series: sanad_outbox_pending{service="egress"}
        values: 0x30
      - series: sanad_outbox_pending{service="accounting"}
        values: 0x30
      - series: sanad_outbox_pending{service="reconciliation"}
        values: 0x30
      - series: sanad_outbox_pending{service="orders",instance="a"}
        values: 0x4 stale
      - series: sanad_outbox_pending{service="orders",instance="b"}
        values: 0x30
      - series: sanad_outbox_pending{service="inventory"}
        values: 0x4 stale
      - series: up{job="gateway"}
        values: 1x4 0x30
    alert_rule_test:
      - { alertname: ServiceDown, eval_time: 6m, exp_alerts: [] }
      - alertname: ServiceDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, service: inventory }
            exp_annotations:
              summary: No instance of inventory is working, so its part of every order waits
              runbook_url: docs/runbooks.md#servicedown
          - exp_labels: { severity: critical, service: gateway }
            exp_annotations:
              summary: No instance of gateway is working, so its part of every order waits
              runbook_url: docs/runbooks.md#servicedown

  - interval: 1m
    input_series:
      - series: sanad_webhooks_total{outcome="unverified"}
        values: 1+1x60
      - series: sanad_webhooks_total{outcome="translated"}
        values: 1+1x20 21x40
    alert_rule_test:
      - { alertname: WebhooksRefused, eval_time: 20m, exp_alerts: [] }
      - alertname: WebhooksRefused
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Every webhook is being refused, so orders arrive only with the sweeps
              runbook_url: docs/runbooks.md#webhooksrefused

  - interval: 1m
    input_series:
      - series: sanad_outbox_oldest_seconds{service="orders",instance="a"}
        values: 0+60x30
      - series: sanad_outbox_oldest_seconds{service="orders",instance="b"}
        values: 0+60x30
      - series: sanad_outbox_oldest_seconds{service="egress"}
        values: 100x30
    alert_rule_test:
      - { alertname: OutboxStuck, eval_time: 4m, exp_alerts: [] }
      - alertname: OutboxStuck
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, service: orders }
            exp_annotations:
              summary: The events of orders are not leaving, so partners and services act on old news
              runbook_url: docs/runbooks.md#outboxstuck

  - interval: 1m
    input_series:
      - series: sanad_consumer_oldest_seconds{service="orders",instance="a"}
        values: 60x4 300x30
      - series: sanad_consumer_oldest_seconds{service="orders",instance="b"}
        values: 60x4 300x30
      - series: sanad_consumer_oldest_seconds{service="egress"}
        values: 60x30
    alert_rule_test:
      - { alertname: ConsumerBehind, eval_time: 6m, exp_alerts: [] }
      - alertname: ConsumerBehind
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, service: orders }
            exp_annotations:
              summary: The orders service is five minutes or more behind its messages
              runbook_url: docs/runbooks.md#consumerbehind

  - interval: 1m
    input_series:
      - series: sanad_dead_letters{service="orders",instance="a"}
        values: 0x4 1x30
      - series: sanad_dead_letters{service="orders",instance="b"}
        values: 0x4 1x30
      - series: sanad_dead_letters{service="egress"}
        values: 0x4 1x2 0x30
    alert_rule_test:
      - { alertname: DeadLetters, eval_time: 7m, exp_alerts: [] }
      - alertname: DeadLetters
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, service: orders }
            exp_annotations:
              summary: The orders service has parked messages, so some orders are out of date
              runbook_url: docs/runbooks.md#deadletters

  - interval: 1m
    input_series:
      - series: sanad_job_stalled{service="orders",name="reviews"}
        values: 0x4 1x30
    alert_rule_test:
      - { alertname: JobStalled, eval_time: 7m, exp_alerts: [] }
      - alertname: JobStalled
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical, service: orders, name: reviews }
            exp_annotations:
              summary: The job "reviews" of orders keeps failing or is stuck, so its work is not being done
              runbook_url: docs/runbooks.md#jobstalled

  - interval: 1m
    input_series:
      - series: sanad_job_tasks_set_aside{service="orders",name="reviews"}
        values: 0x4 2x30
    alert_rule_test:
      - { alertname: TasksSetAside, eval_time: 7m, exp_alerts: [] }
      - alertname: TasksSetAside
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, service: orders, name: reviews }
            exp_annotations:
              summary: The job "reviews" of orders keeps failing on some orders or stores
              runbook_url: docs/runbooks.md#taskssetaside

  - interval: 1m
    input_series:
      - series: sanad_salla_outage_seconds{instance="a"}
        values: 0x4 60x30
    alert_rule_test:
      - { alertname: SallaDown, eval_time: 7m, exp_alerts: [] }
      - alertname: SallaDown
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Salla is failing for every store, so sweeps and writes are waiting
              runbook_url: docs/runbooks.md#salladown

  - interval: 1m
    input_series:
      - series: sanad_slot_retained_bytes{service="orders",instance="a"}
        values: 0x4 1073741825x30
      - series: sanad_slot_retained_bytes{service="orders",instance="b"}
        values: 0x4 1073741825x30
      - series: sanad_slot_retained_bytes{service="egress"}
        values: 1073741824x30
    alert_rule_test:
      - { alertname: SlotHoldsWal, eval_time: 7m, exp_alerts: [] }
      - alertname: SlotHoldsWal
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical, service: orders }
            exp_annotations:
              summary: The Debezium slot of orders holds over 1 GiB, and will fill PostgreSQL's disk
              runbook_url: docs/runbooks.md#slotholdswal

  - interval: 1m
    input_series:
      - series: sanad_placements_oldest_seconds{store="1",peer="provider",instance="a"}
        values: 0+60x30
      - series: sanad_placements_oldest_seconds{store="1",peer="provider",instance="b"}
        values: 0+60x30
      - series: sanad_placements_oldest_seconds{store="2",peer="provider"}
        values: 200x30
    alert_rule_test:
      - { alertname: OrdersUndecided, eval_time: 6m, exp_alerts: [] }
      - alertname: OrdersUndecided
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical, store: '1', peer: provider }
            exp_annotations:
              summary: Orders of store 1 have waited five minutes for their provider
              runbook_url: docs/runbooks.md#ordersundecided

  - interval: 1m
    input_series:
      - series: sanad_discrepancies{store="1",kind="workflow_overdue",severity="serious",instance="a"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="1",kind="workflow_overdue",severity="serious",instance="b"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="2",kind="workflow_overdue",severity="warning"}
        values: 1x60
    alert_rule_test:
      - { alertname: OrdersOverdue, eval_time: 7m, exp_alerts: [] }
      - alertname: OrdersOverdue
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: Orders of store 1 are stuck at a step that has passed its deadline
              runbook_url: docs/runbooks.md#ordersoverdue

  - interval: 1m
    input_series:
      - series: sanad_discrepancies{store="1",kind="provider_differs",severity="serious",instance="a"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="1",kind="provider_differs",severity="serious",instance="b"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="2",kind="amount_rounded",severity="warning"}
        values: 1x60
    alert_rule_test:
      - { alertname: PaymentsInDoubt, eval_time: 15m, exp_alerts: [] }
      - alertname: PaymentsInDoubt
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: critical, store: '1', kind: provider_differs }
            exp_annotations:
              summary: The money of store 1 may not be what its journal says (provider_differs)
              runbook_url: docs/runbooks.md#paymentsindoubt

  - interval: 1m
    input_series:
      - series: sanad_fulfillments_oldest_seconds{store="1",instance="a"}
        values: 1560+60x30
      - series: sanad_fulfillments_oldest_seconds{store="1",instance="b"}
        values: 1560+60x30
      - series: sanad_fulfillments_oldest_seconds{store="2"}
        values: 1700x30
    alert_rule_test:
      - { alertname: WarehouseBehind, eval_time: 7m, exp_alerts: [] }
      - alertname: WarehouseBehind
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: An order of store 1 has waited half an hour for its warehouse to accept it
              runbook_url: docs/runbooks.md#warehousebehind

  - interval: 1m
    input_series:
      - series: sanad_discrepancies{store="1",kind="store_access",severity="serious",instance="a"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="1",kind="store_access",severity="serious",instance="b"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="2",kind="missing_scope",severity="warning"}
        values: 1x60
    alert_rule_test:
      - { alertname: StoreCutOff, eval_time: 7m, exp_alerts: [] }
      - alertname: StoreCutOff
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical, store: '1', kind: store_access }
            exp_annotations:
              summary: Sanad is not hearing from store 1 (store_access)
              runbook_url: docs/runbooks.md#storecutoff

  - interval: 1m
    input_series:
      - series: sanad_healing_lag_seconds{store="1",instance="a"}
        values: 3360+60x30
      - series: sanad_healing_lag_seconds{store="1",instance="b"}
        values: 3360+60x30
      - series: sanad_healing_lag_seconds{store="2"}
        values: 900x30
    alert_rule_test:
      - { alertname: HealingBehind, eval_time: 12m, exp_alerts: [] }
      - alertname: HealingBehind
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: Store 1 has had no sweep for an hour, so a lost webhook would go unseen
              runbook_url: docs/runbooks.md#healingbehind

  - interval: 1m
    input_series:
      - series: sanad_salla_calls_total{store="1",status="429"}
        values: 0+1x30
      - series: sanad_salla_calls_total{store="2",status="429"}
        values: 0x4 9x30
      - series: sanad_salla_calls_total{store="2",status="200"}
        values: 0+50x30
    alert_rule_test:
      - { alertname: SallaThrottling, eval_time: 10m, exp_alerts: [] }
      - alertname: SallaThrottling
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: Salla keeps refusing the calls of store 1, so its reads and writes are late
              runbook_url: docs/runbooks.md#sallathrottling

  - interval: 1m
    input_series:
      - series: sanad_backfill_slow_passes_total{store="1"}
        values: 0x4 1x30
      - series: sanad_backfill_slow_passes_total{store="2"}
        values: 3x30
    alert_rule_test:
      - { alertname: BackfillNearLimit, eval_time: 4m, exp_alerts: [] }
      - alertname: BackfillNearLimit
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: A pass over the orders of store 1 has used 10 of Salla's 15 minutes
              runbook_url: docs/runbooks.md#backfillnearlimit

  - interval: 1m
    input_series:
      - series: sanad_reservations_overdue_seconds{store="1",instance="a"}
        values: 60+60x30
      - series: sanad_reservations_overdue_seconds{store="1",instance="b"}
        values: 60+60x30
      - series: sanad_reservations_overdue_seconds{store="2"}
        values: 1x30
      - series: sanad_discrepancies{store="3",kind="reservation_orphaned"}
        values: _x4 1x30
    alert_rule_test:
      - { alertname: ReservationsNotReleased, eval_time: 7m, exp_alerts: [] }
      - alertname: ReservationsNotReleased
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: Store 1 cannot sell stock that is held for nobody
              runbook_url: docs/runbooks.md#reservationsnotreleased
          - exp_labels: { severity: warning, store: '3' }
            exp_annotations:
              summary: Store 3 cannot sell stock that is held for nobody
              runbook_url: docs/runbooks.md#reservationsnotreleased

  - interval: 1m
    input_series:
      - series: sanad_discrepancies{store="1",kind="stock_shortage",severity="serious",instance="a"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="1",kind="stock_shortage",severity="serious",instance="b"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="2",kind="stock_difference",severity="warning"}
        values: 1x60
    alert_rule_test:
      - { alertname: StockOversold, eval_time: 15m, exp_alerts: [] }
      - alertname: StockOversold
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: Store 1 has promised more than a branch has
              runbook_url: docs/runbooks.md#stockoversold

  - interval: 1m
    input_series:
      - series: sanad_ledger_breaks{store="1",instance="a"}
        values: 0x4 2x30
      - series: sanad_ledger_breaks{store="1",instance="b"}
        values: 0x4 2x30
      - series: sanad_ledger_breaks{store="2"}
        values: 0x30
    alert_rule_test:
      - { alertname: LedgerBroken, eval_time: 4m, exp_alerts: [] }
      - alertname: LedgerBroken
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, store: '1' }
            exp_annotations:
              summary: The stock ledger of store 1 does not add up
              runbook_url: docs/runbooks.md#ledgerbroken

  - interval: 1m
    input_series:
      - series: sanad_discrepancies{store="1",kind="relocation_stuck",severity="warning",instance="a"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="1",kind="relocation_stuck",severity="warning",instance="b"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="2",kind="relocation_unacknowledged",severity="warning"}
        values: 1x60
    alert_rule_test:
      - { alertname: RelocationStuck, eval_time: 7m, exp_alerts: [] }
      - alertname: RelocationStuck
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1', kind: relocation_stuck }
            exp_annotations:
              summary: Nobody knows which branch has an order of store 1 (relocation_stuck)
              runbook_url: docs/runbooks.md#relocationstuck

  - interval: 1m
    input_series:
      - series: sanad_discrepancies{store="1",kind="parcel_uncollected",severity="warning",instance="a"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="1",kind="parcel_uncollected",severity="warning",instance="b"}
        values: _x4 1x60
      - series: sanad_discrepancies{store="2",kind="custody_conflict",severity="warning"}
        values: 1x60
    alert_rule_test:
      - { alertname: ParcelsUncollected, eval_time: 15m, exp_alerts: [] }
      - alertname: ParcelsUncollected
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: Parcels of store 1 have waited for their carrier longer than its policy allows
              runbook_url: docs/runbooks.md#parcelsuncollected

  - interval: 1m
    input_series:
      - series: sanad_discrepancy_oldest_seconds{store="1",kind="refund_due",severity="serious",instance="a"}
        values: 14160+60x30
      - series: sanad_discrepancy_oldest_seconds{store="1",kind="refund_due",severity="serious",instance="b"}
        values: 14160+60x30
      - series: sanad_discrepancy_oldest_seconds{store="2",kind="overpaid",severity="warning"}
        values: 90000x30
    alert_rule_test:
      - { alertname: DiscrepancyPersists, eval_time: 4m, exp_alerts: [] }
      - alertname: DiscrepancyPersists
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1', kind: refund_due }
            exp_annotations:
              summary: A serious discrepancy of store 1 has been open for four hours (refund_due)
              runbook_url: docs/runbooks.md#discrepancypersists

  - interval: 1m
    input_series:
      - series: sanad_reconciliation_backlog_seconds{store="1",instance="a"}
        values: 660+60x30
      - series: sanad_reconciliation_backlog_seconds{store="1",instance="b"}
        values: 660+60x30
      - series: sanad_reconciliation_backlog_seconds{store="2"}
        values: 60x30
    alert_rule_test:
      - { alertname: ReconciliationBehind, eval_time: 12m, exp_alerts: [] }
      - alertname: ReconciliationBehind
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, store: '1' }
            exp_annotations:
              summary: The orders of store 1 are not being compared, so a lost message would go unseen
              runbook_url: docs/runbooks.md#reconciliationbehind

  - interval: 1m
    input_series:
      - series: sanad_alerts_undelivered
        values: 1x9 0 1x30
    alert_rule_test:
      - { alertname: AlertsUndelivered, eval_time: 20m, exp_alerts: [] }
      - alertname: AlertsUndelivered
        eval_time: 27m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Sanad's own alerts are not reaching anybody
              runbook_url: docs/runbooks.md#alertsundelivered
