import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs } from '@sanad/jobs';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { SELF } from '../discrepancies/discrepancy';
import { hasMarksBeyond } from '../marks/marks.store';

const COMPARED = ['orders', 'inventory', 'shipments', SELF];
const TIMEOUT_MS = 5_000;

/** How far the clocks of two machines may be apart. */
const SKEW_MS = 250;

/**
 * Tells a lost message from a late one, however long the queues are. A round waits until no outbox has a record from
 * before it began, and then until no consumer has one from before that. It runs only while a suspect waits for it.
 */
@Injectable()
export class Horizon {
  /** What was committed before this has been handled, and so has the finding of any message that was parked. */
  passed = new Date(0);
  /** The services that hold up the round under way. */
  waitsFor: string[] = [];
  private lastRound = new Date(0);
  private round: { began: Date; relayed?: Date } | undefined;
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    jobs: Jobs,
  ) {
    this.job = jobs.start('horizon', () => this.advance(), {
      pollMs: 2_000,
      spacingMs: SKEW_MS,
      activity: activityOf(database),
    });
  }

  wake(): void {
    this.job.wake();
  }

  private async advance(): Promise<boolean> {
    const times = [this.passed, this.lastRound, this.round?.began, this.round?.relayed];
    // The clock has been set back, so these times would cover messages that have yet to be sent.
    if (times.some((at) => at && at > new Date()))
      [this.passed, this.lastRound, this.round] = [new Date(0), new Date(0), undefined];
    if (!(await hasMarksBeyond(this.database.manager, this.passed))) return false;
    const round = (this.round ??= { began: new Date() });
    const [part, before] = round.relayed
      ? (['consumer', round.relayed] as const)
      : (['outbox', round.began] as const);
    this.waitsFor = await this.behind(part, new Date(before.getTime() + SKEW_MS));
    this.wake();
    if (this.waitsFor.length > 0) return false;
    if (round.relayed) {
      // A finding is one more message, so only the round before this one has seen the last of them through.
      [this.passed, this.lastRound, this.round] = [this.lastRound, round.began, undefined];
    } else {
      round.relayed = new Date();
    }
    return false;
  }

  private async behind(part: 'outbox' | 'consumer', before: Date): Promise<string[]> {
    const answers = await Promise.all(
      COMPARED.map((service) => this.services.isBehind(service, part, before, TIMEOUT_MS).catch(() => true)),
    );
    return COMPARED.filter((_service, at) => answers[at]);
  }
}
