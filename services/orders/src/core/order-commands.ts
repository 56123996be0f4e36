import { Injectable } from '@nestjs/common';
import { type Caller, demand, Problem } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { v7 as uuidv7 } from 'uuid';
import type { OverrideCode } from './command-fields';
import {
  COMMAND_NAMES,
  COMMAND_POLICY,
  type CommandName,
  type CommandPolicy,
  refusalOf,
} from './command-rules';
import type { Case, Signature } from './handling/handling';
import { OrderBook } from './order-book';
import { Orders } from './orders';
import type { OrderRef } from './orders.store';

/** An order as a command finds or leaves it. */
export interface Standing {
  its: Case;
  version: number;
  policy: CommandPolicy;
}

export interface Asked extends OrderRef {
  /** For the audit trail. */
  action: string;
  body: { reason?: string; actor?: string; expected_version?: number; override?: OverrideCode };
  caller: Caller;
  cause: Cause;
}

/** A 409 that tells the caller where the order stands, and what it can do instead. */
export function conflict({ its, version, policy }: Standing, code: string, detail: string): Problem {
  const { status, states } = its.order;
  const allowed = COMMAND_NAMES.filter((name) => !refusalOf(name, its, policy));
  return new Problem(409, code, detail, { current: { version, status, states }, allowed });
}

export function checkVersion(standing: Standing, expected: number | undefined): void {
  const { its, version } = standing;
  if (expected !== undefined && expected !== version)
    throw conflict(
      standing,
      'stale_version',
      `Order ${its.order.id} is at version ${version}, and not ${expected}`,
    );
}

export function checkRule(standing: Standing, name: CommandName, override?: OverrideCode): void {
  const refusal = refusalOf(name, standing.its, standing.policy);
  if (!refusal || (refusal.overridable && override)) return;
  throw conflict(standing, refusal.overridable ? 'needs_override' : 'not_allowed', refusal.why);
}

/** One command on one locked order. */
export interface Turn extends Standing {
  book: OrderBook;
  asked: Asked;
  /** Who asked, why and when, under a new id at each call. */
  sign(): Signature;
}

/** The part of a turn that a rule may use. It reaches no database, so the model tests can supply it. */
export type Decision = Pick<Turn, 'its' | 'version' | 'policy' | 'sign'>;

/** What every command on an order shares: the lock, the expected version, the override and the audit entry. */
@Injectable()
export class OrderCommands {
  constructor(private readonly orders: Orders) {}

  /** If `act` throws, nothing has changed. */
  async run<T>(
    work: UnitOfWork,
    asked: Asked,
    act: (turn: Turn) => T | Promise<T>,
  ): Promise<Standing & { result: T }> {
    const { store_id, order_id, action, caller, cause } = asked;
    const { reason, actor = caller.name, expected_version, override } = asked.body;
    const ref = { store_id, order_id };
    if (override) demand(caller, 'orders.override');
    const book = await OrderBook.open(work, [ref]);
    const policy = await COMMAND_POLICY.read(work.manager, store_id);
    const standing = async (): Promise<Standing> => ({
      its: await book.handle(ref),
      version: book.mustHave(ref).version,
      policy,
    });
    const before = await standing();
    checkVersion(before, expected_version);
    const sign = (): Signature => ({ id: uuidv7(), actor, reason: reason ?? '', asked_at: work.now });
    const result = await act({ ...before, book, asked, sign });
    const testimony = { actor, action, reason, override, source: 'api', stamp: null, cause };
    await this.orders.restate(book, [{ ...ref, testimony }]);
    return { ...(await standing()), result };
  }
}
