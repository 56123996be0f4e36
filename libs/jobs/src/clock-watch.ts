import { activityOf } from '@sanad/database';
import { firstCause, listOpenFindings, reviseFindings } from '@sanad/messaging';
import { CLOCK_TOLERANCE_MS, DAY_MS } from '@sanad/time';
import { WorkerLoop } from '@sanad/workers';
import { uptime } from 'node:os';
import { ClockJumps, type Jump, SETTLING_MS } from './clock-jumps';
import type { JobParts } from './failed-tasks';
import { LONGEST_RETRY_MS } from './failed-tasks.store';
import { correctTime, readClock, type StoredTime } from './stored-times.store';

const KIND = 'clock_wrong';
const CHECK_EVERY_MS = 5_000;

/** A slower reply says too little of when the database read its clock. */
const SLOWEST_READING_MS = 5_000;

/** Work that began under the wrong time may commit after a correction, so that is repeated after each of these. */
const REPEATS_MS = [0, 2_000, 10_000, 60_000, 300_000, 1_200_000];

const FAILED_TASKS: StoredTime = {
  table: 'failed_tasks',
  column: 'retry_at',
  longestWaitMs: LONGEST_RETRY_MS,
  isSmall: true,
};

/** Unlike `performance.now()`, it goes on while the machine sleeps, so waking up is no jump. */
const steadyMs = (): number => uptime() * 1000;

/** Whichever clock is wrong, the worst that follows is that some work is done early, or again. */
const isSafeToMoveBack = (time: StoredTime): boolean =>
  time.longestWaitMs !== undefined || time.isWatermark === true;

const minutesIn = (ms: number): string => `${Math.round(Math.abs(ms) / 60_000)} min`;

/** Watches this process's clock and the database's, and corrects the times that were stored while either ran ahead. */
export class ClockWatch {
  private readonly clocks = { Sanad: new ClockJumps(), PostgreSQL: new ClockJumps() };
  private loop: WorkerLoop | undefined;
  /** `dueAt` is on the steady clock. */
  private corrections = { aheadMs: 0, dueAt: [] as number[] };
  private checkedAt = -Infinity;
  private skewMs = 0;
  private unreported: string | null = null;
  /** On the steady clock. Null while no finding stands. */
  private reportedAt: number | null = null;
  private hasReportedSkew = false;

  private constructor(
    private readonly storedTimes: StoredTime[],
    private readonly parts: JobParts,
  ) {}

  static async start(storedTimes: StoredTime[], parts: JobParts): Promise<ClockWatch> {
    const { database, outbox, logger } = parts;
    const watch = new ClockWatch([FAILED_TASKS, ...storedTimes], parts);
    const [finding] = outbox ? await listOpenFindings(database, { kind: KIND }) : [];
    if (finding) watch.reportedAt = steadyMs() - Math.max(0, Date.now() - Date.parse(finding.raised_at));
    const step = (): Promise<boolean> => watch.step().then(() => false);
    // A service that cannot write still starts, and the loop tries again.
    await step().catch(() => undefined);
    // Only a write can store a wrong time, and each write has the loop look within a second.
    watch.loop = new WorkerLoop('clock', step, { pollMs: 1_000, activity: activityOf(database) }, logger);
    return watch;
  }

  /** True from a jump until it is undone or has lasted a minute. An expiry or a cancellation could not be taken back. */
  isUnsettled(): boolean {
    const at = steadyMs();
    this.onJump('Sanad', this.clocks.Sanad.observe(Date.now(), at));
    return Object.values(this.clocks).some((clock) => clock.isUnsettled(at));
  }

  /** Gives those of `checked` that lie in the future. */
  async readDatabaseClock(checked: StoredTime[] = []): Promise<StoredTime[]> {
    const [askedAt, before] = [steadyMs(), Date.now()];
    const { now, future } = await readClock(this.parts.database, checked);
    const at = steadyMs();
    if (at - askedAt < SLOWEST_READING_MS && Math.abs(Date.now() - before) < SLOWEST_READING_MS) {
      this.onJump('PostgreSQL', this.clocks.PostgreSQL.observe(now.getTime(), at));
      this.skewMs = now.getTime() - Date.now();
    }
    return future;
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
  }

  private onJump(clock: string, jump: Jump | null): void {
    if (!jump) return;
    const direction = jump.ms > 0 === jump.isCorrection ? 'behind' : 'ahead';
    this.unreported = jump.isCorrection
      ? `${clock}'s clock was ${minutesIn(jump.ms)} ${direction}, and has been corrected`
      : `${clock}'s clock jumped ${minutesIn(jump.ms)} ${jump.ms > 0 ? 'ahead' : 'back'}`;
    if (jump.ms < 0) this.planCorrections(jump.isCorrection ? -jump.ms : 0);
    this.loop?.wake();
  }

  private planCorrections(aheadMs: number, afterMs = 0): void {
    const { corrections } = this;
    this.corrections = {
      // Both clocks may be one machine's, and only one of them may have been seen to jump ahead.
      aheadMs: aheadMs || (corrections.dueAt.length === REPEATS_MS.length ? corrections.aheadMs : 0),
      dueAt: REPEATS_MS.map((ms) => steadyMs() + afterMs + ms),
    };
  }

  private async step(): Promise<void> {
    const isCheckDue = steadyMs() - this.checkedAt >= CHECK_EVERY_MS;
    if (isCheckDue) this.checkedAt = steadyMs();
    const small = this.storedTimes.filter(({ isSmall }) => isSmall);
    const future = await this.readDatabaseClock(isCheckDue ? small : []);
    const isUnsettled = this.isUnsettled();
    await this.report();
    if (isUnsettled) {
      // Keeps the loop from slowing down, so that the jump's end is seen at once.
      activityOf(this.parts.database).notify();
      return;
    }

    // A due time may also be too late because a setting has changed, so it says nothing of the clock.
    const isChanged =
      this.corrections.dueAt.length === 0 && future.some((time) => time.longestWaitMs === undefined);
    if (isChanged) {
      this.unreported = 'Stored times lie in the future, so a clock has run ahead, or is behind now';
      // A machine that has just started may yet set its clock.
      this.planCorrections(0, SETTLING_MS);
      await this.report();
    }
    const { aheadMs, dueAt } = this.corrections;
    const isPlanned = (dueAt[0] ?? Infinity) <= steadyMs();
    const times = isPlanned
      ? this.storedTimes
      : (isChanged ? this.storedTimes : future).filter(isSafeToMoveBack);
    for (const time of times) await correctTime(this.parts.database, time, dueAt.length > 0 ? aheadMs : 0);
    if (isPlanned) dueAt.shift();
  }

  /** The finding stands while the two clocks differ, and for a day after anything was wrong. */
  private async report(): Promise<void> {
    const isSkewed = Math.abs(this.skewMs) >= CLOCK_TOLERANCE_MS;
    if (isSkewed && !this.hasReportedSkew)
      this.unreported ??= `PostgreSQL's clock is ${minutesIn(this.skewMs)} ${this.skewMs > 0 ? 'ahead of' : 'behind'} Sanad's`;
    const isOver = !isSkewed && steadyMs() - (this.reportedAt ?? Infinity) > DAY_MS;
    const detail = this.unreported;
    if (detail !== null || isOver) {
      const { outbox, logger } = this.parts;
      if (detail) logger.warn({ detail }, 'a clock is or was wrong');
      const verdict = { kind: KIND, subject: `service:${outbox?.service}`, severity: 'serious' } as const;
      await outbox?.transaction((work) => reviseFindings(work, '', [{ ...verdict, detail }], firstCause()));
      this.reportedAt = detail === null ? null : steadyMs();
      if (this.unreported === detail) this.unreported = null;
    }
    this.hasReportedSkew = isSkewed;
  }
}
