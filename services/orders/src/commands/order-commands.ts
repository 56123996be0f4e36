import { Injectable } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import { Problem, requirePermission } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { v7 as uuidv7 } from 'uuid';
import type { CurrentOrder } from '../fulfillment/handling/order-context';
import { OrderBatch } from '../lifecycle/order-batch';
import { OrderRecomputer } from '../lifecycle/order-recomputer';
import { COMMAND_POLICY } from '../order/command-policy';
import type { AuditStamp } from '../order/handling';
import type { OrderRef } from '../order/orders.store';
import type { OverrideCode } from '../order/request-fields';
import { COMMAND_NAMES, type CommandName, refusalOf } from './command-rules';

export interface CommandRequest extends OrderRef {
  /** For the audit trail. */
  action: string;
  body: { reason?: string; actor?: string; expected_version?: number; override?: OverrideCode };
  caller: Caller;
  cause: Cause;
}

/** A 409 that tells the caller where the order stands, and what it can do instead. */
export function conflict({ context, version, policy }: CurrentOrder, code: string, detail: string): Problem {
  const { status, states } = context.order;
  const allowed = COMMAND_NAMES.filter((name) => !refusalOf(name, context, policy));
  return new Problem(409, code, detail, { current: { version, status, states }, allowed });
}

export function checkVersion(standing: CurrentOrder, expected: number | undefined): void {
  const { context, version } = standing;
  if (expected !== undefined && expected !== version)
    throw conflict(
      standing,
      'stale_version',
      `Order ${context.order.id} is at version ${version}, and not ${expected}`,
    );
}

export function checkRule(standing: CurrentOrder, name: CommandName, override?: OverrideCode): void {
  const refusal = refusalOf(name, standing.context, standing.policy);
  if (!refusal || (refusal.overridable && override)) return;
  throw conflict(standing, refusal.overridable ? 'needs_override' : 'not_allowed', refusal.why);
}

/** One command on one locked order. */
export interface CommandContext extends CurrentOrder {
  batch: OrderBatch;
  request: CommandRequest;
  /** Who asked, why and when, under a new id at each call. */
  stamp(): AuditStamp;
}

/** The part of a turn that a rule may use. It reaches no database, so the model tests can supply it. */
export type RuleContext = Pick<CommandContext, 'context' | 'version' | 'policy' | 'stamp'>;

/** What every command on an order shares: the lock, the expected version, the override and the audit entry. */
@Injectable()
export class OrderCommands {
  constructor(private readonly orders: OrderRecomputer) {}

  /** If `act` throws, nothing has changed. */
  async run<T>(
    work: UnitOfWork,
    asked: CommandRequest,
    act: (command: CommandContext) => T | Promise<T>,
  ): Promise<CurrentOrder & { result: T }> {
    const { store_id, order_id, action, caller, cause } = asked;
    const { reason, actor = caller.name, expected_version, override } = asked.body;
    const ref = { store_id, order_id };
    if (override) requirePermission(caller, 'orders.override');
    const batch = await OrderBatch.open(work, [ref]);
    const policy = await COMMAND_POLICY.read(work.manager, store_id);
    const standing = async (): Promise<CurrentOrder> => ({
      context: await batch.contextForUpdate(ref),
      version: batch.getOrFail(ref).version,
      policy,
    });
    const before = await standing();
    checkVersion(before, expected_version);
    const sign = (): AuditStamp => ({ id: uuidv7(), actor, reason: reason ?? '', asked_at: work.now });
    const result = await act({ ...before, batch, request: asked, stamp: sign });
    const audit = { actor, action, reason, override, source: 'api', stamp: null, cause };
    await this.orders.recompute(batch, [{ ...ref, audit }]);
    return { ...(await standing()), result };
  }
}
