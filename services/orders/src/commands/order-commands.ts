import { Injectable } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import { Problem, requirePermission } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { Refusal, refuse } from '@sanad/refusals';
import { v7 as uuidv7 } from 'uuid';
import type { CurrentOrder } from '../fulfillment/handling/order-context';
import { OrderBatch } from '../lifecycle/order-batch';
import { OrderRecomputer } from '../lifecycle/order-recomputer';
import type { AuditAction } from '../order/audit-action';
import { COMMAND_POLICY } from '../order/command-policy';
import type { AuditStamp } from '../order/handling';
import type { OrderRef } from '../order/orders.store';
import type { OverrideCode } from '../order/request-fields';
import type { RuleContext } from './command-definition';
import { COMMAND_NAMES, commandRefusal } from './command-rules';

export interface CommandRequest extends OrderRef {
  /** For the audit trail. */
  action: AuditAction;
  body: { reason?: string; actor?: string; expected_version?: number; override?: OverrideCode };
  caller: Caller;
  cause: Cause;
}

/** One command on one locked order. */
export interface CommandContext extends RuleContext {
  batch: OrderBatch;
  request: CommandRequest;
}

const STATE_CONFLICTS = ['not_allowed', 'needs_override', 'stale_version', 'exceeds_line', 'exceeds_shipped'];

/** A conflict with the order's state also gives that state, and the commands that it allows. */
export function toProblem(current: CurrentOrder, refusal: Refusal): Problem {
  const problem = Problem.from(refusal);
  const { status, states } = current.context.order;
  if (STATE_CONFLICTS.includes(refusal.code)) {
    problem.extras.current ??= { version: current.version, status, states };
    problem.extras.allowed ??= COMMAND_NAMES.filter((name) => !commandRefusal(current, name));
  }
  return problem;
}

export function staleVersionRefusal(
  { context: { order }, version }: CurrentOrder,
  expected: number | undefined,
): Refusal | undefined {
  if (expected !== undefined && expected !== version)
    return refuse('order_version_stale', { order: order.reference ?? order.id, version, expected });
}

/** What every command on an order shares: the lock, the expected version, the override and the audit entry. */
@Injectable()
export class OrderCommands {
  constructor(private readonly recomputer: OrderRecomputer) {}

  /** If `act` refuses or throws, nothing changes. */
  async run<Result>(
    work: UnitOfWork,
    request: CommandRequest,
    act: (command: CommandContext) => Result | Refusal | Promise<Result | Refusal>,
  ): Promise<CurrentOrder & { result: Result }> {
    const { store_id, order_id, action, caller, cause } = request;
    const { reason, actor = caller.name, expected_version, override } = request.body;
    const ref = { store_id, order_id };
    if (override) requirePermission(caller, 'orders.override');
    const batch = await OrderBatch.open(work, [ref]);
    const policy = await COMMAND_POLICY.read(work.manager, store_id);
    const readCurrent = async (): Promise<CurrentOrder> => ({
      context: await batch.contextForUpdate(ref),
      version: batch.getOrFail(ref).version,
      policy,
    });

    const before = await readCurrent();
    const stamp = (): AuditStamp => ({ id: uuidv7(), actor, reason: reason ?? '', asked_at: work.now });
    const result =
      staleVersionRefusal(before, expected_version) ?? (await act({ ...before, batch, request, stamp }));
    if (result instanceof Refusal) throw toProblem(before, result);

    const audit = { actor, action, reason, override, source: 'api', stamp: null, cause };
    await this.recomputer.recompute(batch, [{ ...ref, audit }]);
    return { ...(await readCurrent()), result };
  }
}
