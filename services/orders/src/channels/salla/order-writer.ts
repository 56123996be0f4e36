import { Inject, Injectable } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { type Lease, Leases } from '@sanad/leases';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import {
  type Decide,
  type Judgement,
  type Preflight,
  type RemoteWrite,
  RemoteWrites,
  type WriteTransition,
} from '@sanad/remote-write';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { OrderRecomputer } from '../../lifecycle/order-recomputer';
import { SETTLES_IN_TIMEOUTS } from '../../order/store-access';
import { ORDERS_SETTINGS, type OrdersSettings } from '../../orders-settings';
import { Projection } from './facts/projection';

/** Sends one kind of write to Salla, one at a time for each order, by the remote-write protocol. */
@Injectable()
export abstract class OrderWriter<Intent, Evidence> {
  readonly writes: RemoteWrites<Intent, Evidence>;
  /** How long Salla may take to show a write. */
  protected readonly settleMs: number;

  constructor(
    protected readonly orders: OrderRecomputer,
    protected readonly projection: Projection,
    protected readonly services: ServiceClient,
    protected readonly outbox: Outbox,
    database: DataSource,
    leases: Leases,
    jobs: Jobs,
    @Inject(ORDERS_SETTINGS) settings: OrdersSettings,
  ) {
    this.settleMs = SETTLES_IN_TIMEOUTS * settings.providerMs;
    this.writes = new RemoteWrites(
      {
        ...this.describe(),
        subjectType: 'order',
        inTurn: true,
        preflight: (write, lease) => this.preflight(write, lease),
        judge: (write, lease) => this.verify(write, lease),
        follow: (work, write, step) =>
          step.attempt?.outcome === 'not_sent' && step.attempt.lacksScope
            ? this.writes.amend(work, write, { state: 'preflight_failed' })
            : this.follow(work, write, step),
      },
      { database, outbox, leases, services, jobs },
    );
  }

  protected abstract describe(): { kind: string; isIdempotent: boolean };
  protected abstract preflight(
    write: RemoteWrite<Intent, Evidence>,
    lease: Lease,
  ): Promise<Decide<Preflight<Evidence>>>;
  protected abstract verify(
    write: RemoteWrite<Intent, Evidence>,
    lease: Lease,
  ): Promise<Decide<Judgement<Evidence>>>;
  protected abstract follow(
    work: UnitOfWork,
    write: RemoteWrite<Intent, Evidence>,
    step: WriteTransition,
  ): Promise<void>;
}
