import { Inject, Injectable } from '@nestjs/common';
import { type AttemptOutcome, type CallOutcome, type SallaCall, withoutContacts } from '@sanad/salla';
import { DataSource } from 'typeorm';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';
import { insertAttempt, readOrInsertOutcome, saveOutcome } from './attempts.store';
import { SallaCaller } from './salla-caller';

/** For an attempt that only a person can make possible, by ending a pause or granting a scope. */
const BLOCKED_RETRY_MS = 5_000;

/** The time that saving a reply may take, after which the process that sent the call counts as dead. */
const SAVING_MS = 5_000;

const NEVER_ARRIVED: AttemptOutcome = {
  outcome: 'not_sent',
  cause: 'It never reached the stores service',
  retryMs: 0,
};

function outcomeOf(result: CallOutcome): AttemptOutcome {
  switch (result.outcome) {
    case 'answered':
      return { outcome: 'answered', status: result.status, body: withoutContacts(result.body) };
    case 'no_answer':
      return { outcome: 'no_answer', cause: result.cause };
    case 'wait':
      return { outcome: 'not_sent', cause: 'It waits for its turn at Salla', retryMs: result.ms };
    default:
      return {
        outcome: 'not_sent',
        cause: result.cause,
        retryMs: BLOCKED_RETRY_MS,
        lacksScope: result.outcome === 'missing_scope',
      };
  }
}

/** Each attempt at a write is recorded before it is sent, so no id is sent twice, and a caller that crashed can ask. */
@Injectable()
export class Attempts {
  constructor(
    private readonly database: DataSource,
    private readonly caller: SallaCaller,
    @Inject(STORES_SETTINGS) private readonly settings: StoresSettings,
  ) {}

  async send(storeId: string, id: string, call: SallaCall, notAfter: number): Promise<AttemptOutcome> {
    const ticket = await insertAttempt(
      this.database.manager,
      id,
      storeId,
      new Date(notAfter + this.settings.timeoutMs + SAVING_MS),
    );
    if (ticket.length === 0) return this.outcome(storeId, id);
    const outcome = outcomeOf(await this.caller.send(storeId, call, { notAfter }));
    await saveOutcome(this.database.manager, id, outcome);
    return outcome;
  }

  /** An unknown attempt is recorded as not sent. If its request arrives late, that record stops it from being sent. */
  async outcome(storeId: string, id: string): Promise<AttemptOutcome> {
    const { outcome, ends_by } = await readOrInsertOutcome(
      this.database.manager,
      id,
      storeId,
      JSON.stringify(NEVER_ARRIVED),
    );
    if (outcome) return outcome;
    return ends_by > new Date()
      ? { outcome: 'under_way' }
      : { outcome: 'no_answer', cause: 'The process that sent it stopped before the answer was saved' };
  }
}
