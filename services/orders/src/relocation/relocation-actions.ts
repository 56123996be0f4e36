import { Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import type { WriteState } from '@sanad/remote-write';
import { refOf } from '../order/orders.store';
import { CheckFailure } from './preflight-checks';
import { evidenceOf, movedOf, type RelocationEvidence, type RelocationWrite } from './relocation';
import { type Author, Relocations } from './relocations';
import { relocationsOfOrders } from './relocations.store';

export type RelocationAction = 'cancel' | 'review' | 'retry' | 'compensate' | 'close';

/** `others` are the order's relocations. Two compensations of one move are never allowed at once. */
export function allowedActions(write: RelocationWrite, others: RelocationWrite[]): RelocationAction[] {
  const { id, state } = write;
  const moved = movedOf(write);
  const compensationsOf = (original: string | null): RelocationWrite[] =>
    others.filter(
      (other) =>
        original && other.id !== id && other.intent.compensates === original && movedOf(other) !== false,
    );
  const isUnmoved =
    (state === 'exception' && evidenceOf(write).clearly_unmoved) || (state === 'reviewed' && !moved);
  const allowed: Record<RelocationAction, boolean> = {
    cancel: state === 'prepared',
    review: state === 'exception' || state === 'accepted_unverified',
    retry: isUnmoved && [id, write.intent.compensates].flatMap(compensationsOf).length === 0,
    compensate:
      moved === true &&
      compensationsOf(id).length === 0 &&
      (state === 'confirmed' || state === 'accepted_unverified' || state === 'reviewed'),
    close: state === 'reviewed' && compensationsOf(id).every((other) => movedOf(other) !== null),
  };
  return (Object.keys(allowed) as RelocationAction[]).filter((action) => allowed[action]);
}

interface ActionInput {
  reason: string;
  /** For a review. */
  moved?: boolean;
  /** An automatic retry passes the original version, so that it fails if the order has changed since. */
  expected_version?: number;
}

@Injectable()
export class RelocationActions {
  constructor(private readonly relocations: Relocations) {}

  /** Call with the row locked. A retry or a compensation gives the new relocation. */
  async apply(
    work: UnitOfWork,
    write: RelocationWrite,
    action: RelocationAction,
    { reason, moved, expected_version }: ActionInput,
    by: Author,
  ): Promise<RelocationWrite> {
    const { id, store_id, subject, state, intent } = write;
    const others = await relocationsOfOrders(work.manager, store_id, [subject]);
    if (!allowedActions(write, others).includes(action))
      throw Problem.of('relocation_action_not_allowed', { state, action });
    const enter = async (
      next: WriteState,
      detail: string,
      changes?: Partial<RelocationEvidence>,
    ): Promise<RelocationWrite> => {
      const evidence = { ...evidenceOf(write), ...changes };
      await this.relocations.writes.amend(work, write, { state: next, detail, evidence, step: { by } });
      return write;
    };

    switch (action) {
      case 'cancel': {
        const { detail, question } = new CheckFailure(1, `The relocation was cancelled: ${reason}`);
        return enter('preflight_failed', detail, { failed_question: question });
      }
      case 'review':
        return enter('reviewed', reason, { moved });
      case 'close':
        return enter('closed', reason);
      case 'retry': {
        if (state === 'exception') await enter('reviewed', reason, { moved: false });
        const links = { operation_key: `retry:${id}`, retry_of: id, try: intent.try + 1 };
        const asked = { ...refOf(write), ...intent, ...links, expected_version };
        const { write: retry } = await this.relocations.request(work, asked, by);
        await enter('closed', `Retried as relocation ${retry.id}`);
        return retry;
      }
      case 'compensate': {
        const { plan } = evidenceOf(write);
        const items = plan?.whole ? null : (plan?.units ?? null);
        const back = { ...refOf(write), source: intent.destination, destination: intent.source, items };
        const links = { operation_key: `compensate:${id}:${others.length}`, compensates: id };
        return (await this.relocations.request(work, { ...back, ...links, reason }, by)).write;
      }
    }
  }
}
