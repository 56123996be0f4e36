import { Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { refOf } from '../order/orders.store';
import { No } from './preflight-checks';
import { type Command, evidenceOf, movedOf } from './relocation';
import { type Author, Relocations } from './relocations';

export type Remedy = 'cancel' | 'review' | 'retry' | 'compensate' | 'close';

/** `others` are the order's relocations. A move is never sent back by two commands at once. */
export function remediesFor(command: Command, others: Command[]): Remedy[] {
  const { id, state } = command;
  const moved = movedOf(command);
  const compensationsOf = (original: string | null): Command[] =>
    others.filter(
      (other) =>
        original && other.id !== id && other.intent.compensates === original && movedOf(other) !== false,
    );
  const isUnmoved =
    (state === 'exception' && evidenceOf(command).clearly_unmoved) || (state === 'reviewed' && !moved);
  const allowed: Record<Remedy, boolean> = {
    cancel: state === 'prepared',
    review: state === 'exception' || state === 'accepted_unverified',
    retry: isUnmoved && [id, command.intent.compensates].flatMap(compensationsOf).length === 0,
    compensate:
      moved === true &&
      compensationsOf(id).length === 0 &&
      (state === 'confirmed' || state === 'accepted_unverified' || state === 'reviewed'),
    close: state === 'reviewed' && compensationsOf(id).every((other) => movedOf(other) !== null),
  };
  return (Object.keys(allowed) as Remedy[]).filter((remedy) => allowed[remedy]);
}

/** What a person can do about a relocation. Call each with its row locked. */
@Injectable()
export class Remedies {
  constructor(private readonly relocations: Relocations) {}

  async cancel(work: UnitOfWork, command: Command, reason: string, by: Author): Promise<Command> {
    await this.allow(work, command, 'cancel');
    const { detail, question } = new No(1, `It was cancelled: ${reason}`);
    const evidence = { ...evidenceOf(command), failed_question: question };
    await this.relocations.writes.amend(work, command, {
      state: 'preflight_failed',
      detail,
      evidence,
      step: { by },
    });
    return command;
  }

  async review(
    work: UnitOfWork,
    command: Command,
    { moved, reason }: { moved: boolean; reason: string },
    by: Author,
  ): Promise<Command> {
    await this.allow(work, command, 'review');
    const evidence = { ...evidenceOf(command), moved };
    await this.relocations.writes.amend(work, command, {
      state: 'reviewed',
      detail: reason,
      evidence,
      step: { by },
    });
    return command;
  }

  async close(work: UnitOfWork, command: Command, reason: string, by: Author): Promise<Command> {
    await this.allow(work, command, 'close');
    await this.relocations.writes.amend(work, command, { state: 'closed', detail: reason, step: { by } });
    return command;
  }

  /** Closes it, and gives the new command. A person's retry is a fresh intent; the policy's must find the old one standing. */
  async retry(
    work: UnitOfWork,
    command: Command,
    reason: string,
    by: Author,
    expected_version?: number,
  ): Promise<Command> {
    await this.allow(work, command, 'retry');
    if (command.state === 'exception') await this.review(work, command, { moved: false, reason }, by);
    const { id, intent } = command;
    const links = { operation_key: `retry:${id}`, retry_of: id, try: intent.try + 1 };
    const asked = { ...refOf(command), ...intent, ...links, expected_version };
    const { command: again } = await this.relocations.request(work, asked, by);
    await this.close(work, command, `Tried again as relocation ${again.id}`, by);
    return again;
  }

  /** Gives the new command, in the other direction. */
  async compensate(work: UnitOfWork, command: Command, reason: string, by: Author): Promise<Command> {
    const others = await this.allow(work, command, 'compensate');
    const { id, intent } = command;
    const { plan } = evidenceOf(command);
    const back = {
      source: intent.destination,
      destination: intent.source,
      items: plan?.whole ? null : (plan?.units ?? null),
    };
    const links = { operation_key: `compensate:${id}:${others.length}`, compensates: id };
    return (await this.relocations.request(work, { ...refOf(command), ...back, ...links, reason }, by))
      .command;
  }

  private async allow({ manager }: UnitOfWork, command: Command, remedy: Remedy): Promise<Command[]> {
    const others = await this.relocations.writes.select(
      manager,
      command.store_id,
      'AND subject = $3',
      command.subject,
    );
    const allowed = remediesFor(command, others);
    if (allowed.includes(remedy)) return others;
    const detail = `Relocation ${command.id} is ${command.state}, and allows ${allowed.join(' or ') || 'nothing'} now`;
    throw new Problem(409, 'not_allowed', detail);
  }
}
