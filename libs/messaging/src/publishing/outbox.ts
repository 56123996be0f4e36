import { findings, type Instant, type Side, type Topic, type TopicRecord } from '@sanad/contracts';
import { EventEmitter } from 'node:events';
import type { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { Restores } from '../restores';
import type { SchemaCatalog } from '../schema-catalog';
import { type Cause, MAX_RECORD_BYTES, type OutboxRow, RecordTooLarge } from './outbox-row';
import type { Draft, OwnFinding } from './unit-of-work';
import { UnitOfWork } from './unit-of-work';

export const datedSides = (sides: OwnFinding['sides'], now: Instant): Side[] | null =>
  sides?.map(({ source, value, at }) => ({ source, value, at: at ?? now })) ?? null;

/** A service's one way to publish. Emits `filled` after a commit that added rows. */
export class Outbox extends EventEmitter<{ filled: [] }> {
  constructor(
    readonly service: string,
    private readonly database: DataSource,
    private readonly schemas: SchemaCatalog,
    readonly restores = new Restores(),
  ) {
    super();
  }

  /** State and outgoing records commit together, or neither does. */
  async transaction<T>(run: (work: UnitOfWork) => Promise<T>): Promise<T> {
    const { result, published, whenCommitted } = await UnitOfWork.run(this.database.manager, this, run);
    if (published) this.emit('filled');
    for (const then of whenCommitted) then();
    return result;
  }

  rowFor<R extends TopicRecord>(topic: Topic<R>, draft: Draft<R>, cause: Cause, time: string): OutboxRow {
    const record = { event_id: uuidv7(), ...draft } as R;
    const payload = this.schemas.encode(topic, record);
    if (payload.length > MAX_RECORD_BYTES) {
      throw new RecordTooLarge(
        `The record for ${topic.name} has ${payload.length} bytes; the limit is ${MAX_RECORD_BYTES}`,
      );
    }
    return {
      id: record.event_id,
      aggregatetype: topic.name,
      aggregateid: topic.keyOf(record),
      type: record.type,
      payload,
      source: `/sanad/${this.service}`,
      time,
      storeid: record.store_id,
      correlationid: cause.correlationId,
      causationid: cause.causationId,
      traceparent: cause.traceparent ?? null,
    };
  }

  findingRow(
    change: 'raised' | 'cleared',
    storeId: string,
    { sides, ref = null, outcome, ...finding }: OwnFinding,
    cause: Cause,
    time: string,
  ): OutboxRow {
    const event = {
      type: `finding.${change}`,
      store_id: storeId,
      order_id: null,
      finding: {
        ...finding,
        owner: this.service,
        sides: datedSides(sides, time),
        ref,
        outcome: outcome ?? null,
      },
    };
    return this.rowFor(findings, event, cause, time);
  }
}
