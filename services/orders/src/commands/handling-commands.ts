import { Injectable } from '@nestjs/common';
import type { OrderPath, WriteRequest } from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import type { Refusal } from '@sanad/refusals';
import { SallaChanges } from '../channels/salla/changes/salla-changes';
import { type HandlingView, showHandling } from '../fulfillment/handling/handling-view';
import { type CommandContext, type CommandRequest, OrderCommands } from './order-commands';

/** Runs a command whose reply is the order's handling. */
@Injectable()
export class HandlingCommands {
  constructor(
    private readonly commands: OrderCommands,
    private readonly changes: SallaChanges,
  ) {}

  async run(
    work: UnitOfWork,
    { store, id }: OrderPath,
    { caller, cause }: WriteRequest,
    { action, body }: Pick<CommandRequest, 'action' | 'body'>,
    act: (command: CommandContext) => Refusal | undefined | Promise<undefined>,
  ): Promise<HandlingView> {
    const current = await this.commands.run(
      work,
      { store_id: store, order_id: id, action, body, caller, cause },
      act,
    );
    if (current.context.handling.requests.length > 0) work.afterCommit(() => this.changes.writes.wake());
    return showHandling(current, caller);
  }
}
