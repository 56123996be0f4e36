import { Body, Controller, HttpCode, Param, Post, type Type } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Idempotency, OrderPath, RequirePermission, Write, type WriteRequest } from '@sanad/http';
import type { Refusal } from '@sanad/refusals';
import type { HandlingView } from '../fulfillment/handling/handling-view';
import { StoreCopies } from '../lifecycle/store-copies';
import { actionNamed } from '../order/audit-action';
import { applyCommand, type CommandBody, type CommandDefinition } from './command-definition';
import { COMMAND_NAMES, type CommandName, COMMANDS } from './command-rules';
import { HandlingCommands } from './handling-commands';
import { addOnce } from './repeated-command';

function controllerFor(name: CommandName, definition: Required<CommandDefinition>): Type {
  const { handler, description } = definition;
  const action = actionNamed(`order.${name}`);

  @ApiTags('commands')
  @Controller('v1/stores/:store/orders/:id')
  class DeclaredCommandController {
    constructor(
      private readonly idempotency: Idempotency,
      private readonly commands: HandlingCommands,
      private readonly stores: StoreCopies,
    ) {}

    @ApiOperation({
      operationId: `CommandsController_${name}`,
      summary: definition.label.en,
      description: description.en,
    })
    @RequirePermission(definition.permission)
    @Post(definition.route)
    @HttpCode(handler.status ?? 200)
    async run(
      @Param() path: OrderPath,
      @Body() body: CommandBody,
      @Write() request: WriteRequest,
    ): Promise<HandlingView> {
      if (handler.needsCurrentStore) await this.stores.refresh(path.store);
      return this.idempotency.run(request, (work) =>
        this.commands.run(work, path, request, { action, body }, (command) => {
          const apply = (): Refusal | undefined => applyCommand(definition, command, body);
          const list = handler.addsTo?.(body);
          return list ? addOnce<undefined>(list, request, command, apply) : apply();
        }),
      );
    }
  }
  // Nest validates and documents a body by the parameter's declared class, which here differs for each command.
  Reflect.defineMetadata(
    'design:paramtypes',
    [OrderPath, handler.body, Object],
    DeclaredCommandController.prototype,
    'run',
  );
  return DeclaredCommandController;
}

/** One route for each command that has a handler. */
export const DECLARED_COMMAND_CONTROLLERS = COMMAND_NAMES.flatMap((name) => {
  const { handler, ...definition } = COMMANDS[name];
  return handler ? controllerFor(name, { ...definition, handler }) : [];
});
