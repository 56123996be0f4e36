import { applyDecorators, Catch, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import {
  type CustomTransportStrategy,
  EventPattern,
  type MessageHandler,
  Server,
} from '@nestjs/microservices';
import type { Topic, TopicRecord } from '@sanad/contracts';
import { isObservable, lastValueFrom, type Observable, throwError } from 'rxjs';
import type { Bus, Subscription } from '../bus/bus';
import { firstCause } from '../publishing/outbox-row';
import { Consumer, type ConsumerParts } from './consumer';
import { pauseUnderLoad } from './pause-under-load';
import type { Handler, HandlerOptions } from './message';

type Consumption = Omit<Handler, 'handle'>;

/** Nest's own filter would turn every error into "Internal server error", and an outage with it. */
@Catch()
class KeepTheError implements RpcExceptionFilter<unknown> {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** Marks `handle(@Payload() messages, @Ctx() work)`. Repeats are already dropped, and the transaction is open. */
export function Consumes<R extends TopicRecord>(
  topic: Topic<R>,
  options: HandlerOptions<R>,
): MethodDecorator {
  const consumption: Consumption = { topic, ...(options as HandlerOptions) };
  const noteTopic: MethodDecorator = ({ constructor }) => {
    Reflect.defineMetadata(Consumes, [...topicsConsumedBy([constructor]), topic.name], constructor);
  };
  return applyDecorators(EventPattern(topic.name, consumption), UseFilters(KeepTheError), noteTopic);
}

export function topicsConsumedBy(controllers: object[]): string[] {
  return controllers.flatMap(
    (controller) => (Reflect.getMetadata(Consumes, controller) as string[] | undefined) ?? [],
  );
}

export const consumerGroupOf = (service: string): string => `sanad-${service}`;

export interface Consuming {
  joined: boolean;
  stalled: string | null;
}

/** Nest's transport strategy over either bus. */
export class BusTransport extends Server implements CustomTransportStrategy {
  private subscription: Subscription | undefined;
  private replaying: Promise<void> | undefined;

  constructor(
    private readonly bus: Bus,
    private readonly parts: ConsumerParts,
    private readonly maxPauseMs = 0,
  ) {
    super();
  }

  get consuming(): Consuming {
    return { joined: this.subscription?.joined ?? false, stalled: this.subscription?.stalled ?? null };
  }

  lag(before?: Date): Promise<number> {
    return this.bus.lag(consumerGroupOf(this.parts.outbox.service), [...this.messageHandlers.keys()], before);
  }

  listen(started: () => void): void {
    const consumers = new Map<string, Consumer>();
    for (const [topic, method] of this.messageHandlers) {
      const handler = handlerOf(method);
      this.parts.parked.replayThrough(handler);
      consumers.set(topic, new Consumer(handler, this.parts));
    }
    this.subscription = this.bus.subscribe(
      consumerGroupOf(this.parts.outbox.service),
      [...consumers.keys()],
      {
        handle: async (records) => consumers.get(records[0]?.topic ?? '')?.consume(records),
        missed: (topic) => this.reportMissed(topic),
        pauseAfter: (records, signal) => pauseUnderLoad(records, this.maxPauseMs, signal),
      },
    );
    const topics = [...this.messageHandlers.values()].map((method) => handlerOf(method).topic);
    this.replaying = this.replayNewSchemas(topics).catch((error: unknown) =>
      this.parts.logger.warn({ err: error }, 'dead letters of a newly known schema were not replayed'),
    );
    started();
  }

  async close(): Promise<void> {
    await Promise.all([this.subscription?.stop(), this.replaying]);
  }

  on(): never {
    throw new Error('BusTransport emits no events');
  }

  unwrap(): never {
    throw new Error('BusTransport does not expose its client');
  }

  /** During an upgrade, the release before may have parked records that a newer producer wrote. */
  private async replayNewSchemas(topics: Topic[]): Promise<void> {
    const { parked, outbox } = this.parts;
    for (const topic of topics.filter(({ openToPartners }) => openToPartners))
      for (const id of await parked.withSchemaNowKnown(topic))
        await outbox.transaction((work) => parked.replay(id, work));
  }

  private async reportMissed(topic: string): Promise<void> {
    // With its time, so that a second loss opens again what a person accepted of the first.
    const detail = `Retention removed records of ${topic} before ${this.parts.outbox.service} had read them, as of ${new Date().toISOString()}`;
    this.parts.logger.error({ topic }, detail);
    await this.parts.outbox.transaction((work) => {
      const subject = `consumer:${this.parts.outbox.service}:${topic}`;
      const finding = {
        kind: 'records_missed',
        subject,
        order_id: null,
        severity: 'serious',
        detail,
      } as const;
      work.report('raised', '', finding, firstCause());
      return Promise.resolve();
    });
  }
}

function handlerOf(method: MessageHandler): Handler {
  const consumption = method.extras as Consumption;
  // Nest chains a second handler of a topic behind the first, where nothing here would call it.
  if (method.next) throw new Error(`${consumption.topic.name} has two handlers in one service`);
  return {
    ...consumption,
    async handle(messages, work) {
      // A handler that throws still resolves, to an Observable that carries the error.
      const result: unknown = await method(messages, work);
      if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
    },
  };
}
