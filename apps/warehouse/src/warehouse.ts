import type { FulfillmentOrder, LineUnits, WarehouseCommand, WarehouseReport } from '@sanad/contracts';

/** It packs all that it has picked into one parcel. */
const PARCEL = '1';
const GRAMS_PER_UNIT = 500;

const COMMANDS = ['fulfillment.release', 'fulfillment.amend', 'fulfillment.label', 'fulfillment.stop'];

export interface WarehouseOptions {
  /** It labels every parcel itself, and so never waits for Salla's label. */
  ownLabels?: boolean;
  /** How long each step of a job takes. */
  stepMs?: number;
}

export interface Job {
  storeId: string;
  orderId: string;
  /** The revision that it is worked to. */
  fulfillment: FulfillmentOrder;
  /** `short` if nothing was found. */
  step: 'accepted' | 'picked' | 'packed' | 'shipped' | 'short';
  steppedAt: number;
  isStopped: boolean;
  picked: LineUnits[];
  label: Pick<WarehouseReport, 'tracking_number' | 'carrier'> | null;
}

/**
 * A warehouse with no real goods. It keeps the contract's promises in memory. A real one would commit each job and
 * its unsent reports together, in its database.
 */
export class ReferenceWarehouse {
  /** By fulfillment id. None is forgotten, since its command may come again. */
  readonly jobs = new Map<string, Job>();
  /** By item or SKU: every pick of it comes up short by so many units. */
  readonly missing = new Map<string, number>();
  /** Where the transports keep a report until Sanad has it. */
  readonly unsent: WarehouseReport[] = [];
  private readonly open = new Set<Job>();

  constructor(
    readonly location: string,
    private readonly options: WarehouseOptions = {},
  ) {}

  /** Gives nothing for a command that is for another location, or of a type that it does not know. */
  receive(command: WarehouseCommand, now = Date.now()): WarehouseReport[] {
    const { type, location, fulfillment } = command;
    if (location !== this.location || !fulfillment || !COMMANDS.includes(type)) return [];
    const job = this.jobs.get(fulfillment.id) ?? this.takeOn(command, fulfillment, now);
    if (job.isStopped || type === 'fulfillment.stop') return [this.stop(job)];
    if (type === 'fulfillment.label') return [this.stickOn(job, fulfillment)];
    if (fulfillment.revision > job.fulfillment.revision) {
      // The old address is on the label.
      if (job.label) return [this.stop(job)];
      job.fulfillment = fulfillment;
    }
    return [this.report(job, 'accepted')];
  }

  /** Moves every job one step. */
  work(now = Date.now()): WarehouseReport[] {
    return [...this.open].flatMap((job) => {
      if (now < job.steppedAt + (this.options.stepMs ?? 0)) return [];
      const reports = this.advance(job, new Date(now).toISOString());
      if (reports.length > 0) job.steppedAt = now;
      if (job.step === 'shipped' || job.step === 'short') this.open.delete(job);
      return reports;
    });
  }

  private takeOn({ store_id, order_id }: WarehouseCommand, fulfillment: FulfillmentOrder, now: number): Job {
    const job: Job = {
      storeId: store_id,
      orderId: order_id,
      fulfillment,
      step: 'accepted',
      steppedAt: now,
      isStopped: false,
      picked: [],
      label: null,
    };
    this.jobs.set(fulfillment.id, job);
    this.open.add(job);
    return job;
  }

  private stop(job: Job): WarehouseReport {
    job.isStopped = true;
    this.open.delete(job);
    return this.report(job, 'stopped', { lines: job.step === 'shipped' ? job.picked : null });
  }

  private stickOn(job: Job, { labels }: FulfillmentOrder): WarehouseReport {
    const issued = labels.find(({ parcel_id }) => parcel_id === PARCEL);
    // It has packed no such parcel, so it was restarted and has lost the job. Picking again could ship it twice.
    if (!issued || (job.step !== 'packed' && job.step !== 'shipped')) return this.stop(job);
    job.label ??= { tracking_number: issued.tracking_number, carrier: null };
    return this.parcel(job, null);
  }

  private advance(job: Job, at: string): WarehouseReport[] {
    if (job.step === 'accepted') return this.pick(job);
    if (job.step === 'picked') {
      const { id, label_by } = job.fulfillment;
      job.step = 'packed';
      if (this.options.ownLabels || label_by !== 'salla')
        job.label = { tracking_number: `REF${id.slice(-12).toUpperCase()}`, carrier: 'Reference' };
    } else if (job.label) job.step = 'shipped';
    else return [];
    return [this.parcel(job, at)];
  }

  private pick(job: Job): WarehouseReport[] {
    const short: LineUnits[] = [];
    for (const { id, item, sku, quantity } of job.fulfillment.lines) {
      const lacking = Math.min(quantity, this.missing.get(item ?? '') ?? this.missing.get(sku ?? '') ?? 0);
      if (lacking > 0) short.push({ id, quantity: lacking });
      if (lacking < quantity) job.picked.push({ id, quantity: quantity - lacking });
    }
    job.step = job.picked.length > 0 ? 'picked' : 'short';
    const picking = this.report(job, 'picking');
    return short.length > 0 ? [picking, this.report(job, 'short_picked', { lines: short })] : [picking];
  }

  private parcel(job: Job, occurred_at: string | null): WarehouseReport {
    const { step, picked: lines, label } = job;
    const weight_grams = lines.reduce((grams, { quantity }) => grams + quantity * GRAMS_PER_UNIT, 0);
    return this.report(job, step, { parcel_id: PARCEL, lines, weight_grams, occurred_at, ...label });
  }

  private report({ fulfillment }: Job, type: string, more: Partial<WarehouseReport> = {}): WarehouseReport {
    return {
      fulfillment_id: fulfillment.id,
      location: this.location,
      type,
      revision: fulfillment.revision,
      lines: null,
      parcel_id: null,
      tracking_number: null,
      carrier: null,
      weight_grams: null,
      occurred_at: null,
      ...more,
    };
  }
}
