import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Outbox } from '@sanad/messaging';
import { Gauges } from '@sanad/telemetry';
import { Health } from './health';

/**
 * A bus can only say whether a group is behind a given time, so these ages are tried in turn. A group that keeps up
 * needs one query.
 */
const AGES_SECONDS = [5, 15, 60, 300, 900, 3_600, 21_600, 86_400];

@Injectable()
export class ConsumerMetrics implements OnModuleDestroy {
  private readonly gauges = new Gauges(
    {
      sanad_consumer_oldest_seconds:
        'Age of the oldest record that the service has yet to handle, rounded down',
    },
    async () => [{ service: this.outbox.service, sanad_consumer_oldest_seconds: await this.oldestSeconds() }],
  );

  constructor(
    private readonly health: Health,
    private readonly outbox: Outbox,
  ) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }

  private async oldestSeconds(): Promise<number> {
    let oldest = 0;
    for (const age of AGES_SECONDS) {
      if (!(await this.health.isBehind('consumer', new Date(Date.now() - age * 1000)))) break;
      oldest = age;
    }
    return oldest;
  }
}
