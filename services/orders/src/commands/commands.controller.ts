import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  Idempotency,
  OrderPath,
  Problem,
  requirePermission,
  RequirePermission,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { callSallaForRequest, sallaSender, ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { SallaChanges } from '../channels/salla/changes/salla-changes';
import { type HandlingView, showHandling } from '../fulfillment/handling/handling-view';
import { readCurrentOrder } from '../lifecycle/current-order.store';
import { StoreCopies } from '../lifecycle/store-copies';
import type { AddressChange } from '../order/handling';
import { toAddress, Versioned, wholeAddress } from '../order/request-fields';
import {
  CancelOrder,
  ChangeAddress,
  Fulfill,
  PartPath,
  Release,
  ReshipOrder,
  ReviewRequest,
} from './command-requests';
import { type CommandsView, showCommands } from './commands-view';
import * as decide from './decide-command';
import { nationalAddress } from './national-address';
import {
  checkRule,
  checkVersion,
  type CommandContext,
  type CommandRequest,
  OrderCommands,
} from './order-commands';
import { addOnce } from './repeated-command';

/** Withdrawing or reviewing a request takes the permission that asking for it does. */
function demandFor({ context, request: asked }: CommandContext, requestId: string): void {
  const kind = context.handling.requests.find(({ id }) => id === requestId)?.kind;
  if (kind) requirePermission(asked.caller, kind === 'cancel' ? 'orders.cancel' : 'orders.address');
}

@ApiTags('commands')
@Controller('v1/stores/:store/orders/:id')
export class CommandsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly commands: OrderCommands,
    private readonly changes: SallaChanges,
    private readonly copies: StoreCopies,
    private readonly services: ServiceClient,
  ) {}

  @ApiOperation({ summary: 'List which commands an order allows now, and why it does not allow the others' })
  @RequirePermission('read')
  @Get('commands')
  async list(@Param() { store, id }: OrderPath, @CurrentCaller() caller: Caller): Promise<CommandsView> {
    return showCommands(await readCurrentOrder(this.database, { store_id: store, order_id: id }), caller);
  }

  @ApiOperation({ summary: "Read an order's holds, fulfillments, reships, returns and requests" })
  @RequirePermission('read')
  @Get('handling')
  async read(@Param() { store, id }: OrderPath, @CurrentCaller() caller: Caller): Promise<HandlingView> {
    return showHandling(await readCurrentOrder(this.database, { store_id: store, order_id: id }), caller);
  }

  @ApiOperation({ summary: 'Hold it. A warehouse that has it is asked to stop' })
  @RequirePermission('orders.hold')
  @Post('hold')
  @HttpCode(200)
  hold(
    @Param() path: OrderPath,
    @Body() body: Versioned,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.hold', path, body, request, (command) =>
      addOnce('hold', request, command, () => decide.hold(command)),
    );
  }

  @ApiOperation({ summary: 'Release one hold, or all. A short pick or a refused label is then tried again' })
  @RequirePermission('orders.hold')
  @Post('release')
  @HttpCode(200)
  release(
    @Param() path: OrderPath,
    @Body() body: Release,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.release', path, body, request, (command) => decide.release(command, body));
  }

  @ApiOperation({ summary: 'Send the warehouse an older order, or confirm one that is paid at the door' })
  @RequirePermission('orders.fulfill')
  @Post('fulfill')
  @HttpCode(200)
  async fulfill(
    @Param() path: OrderPath,
    @Body() body: Fulfill,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    await this.copies.refresh(path.store);
    return this.run('order.fulfill', path, body, request, (command) => decide.fulfill(command, body));
  }

  @ApiOperation({
    summary: 'Cancel it, or some of its units',
    description:
      'The last of `requests` is pending until the warehouse has stopped and Salla has applied it.',
  })
  @RequirePermission('orders.cancel')
  @Post('cancel')
  @HttpCode(200)
  cancel(
    @Param() path: OrderPath,
    @Body() body: CancelOrder,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.cancel', path, body, request, async (command) => {
      const cancel = (): void => decide.cancel(command, body);
      // The order's state refuses a second cancel of all of it.
      if (body.lines) await addOnce('cancel', request, command, cancel);
      else cancel();
    });
  }

  @ApiOperation({
    summary: 'Change its address',
    description:
      'The last of `requests` is `pending`, then `accepted`, `fulfillment_recreated` or `rejected`.',
  })
  @RequirePermission('orders.address')
  @Post('address-change')
  @HttpCode(200)
  changeAddress(
    @Param() path: OrderPath,
    @Body() body: ChangeAddress,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.idempotency.runAfter(
      request,
      () => this.lookUp(path, body),
      (work, found) =>
        this.handleCommands(work, 'order.change_address', path, body, request, (command) =>
          decide.changeAddress(command, { ...found, override: body.override }),
        ),
    );
  }

  @ApiOperation({ summary: 'Ship units again, at no charge. Without `lines`, all that has left' })
  @RequirePermission('orders.reship')
  @Post('reships')
  reship(
    @Param() path: OrderPath,
    @Body() body: ReshipOrder,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.reship', path, body, request, (command) =>
      addOnce('reship', request, command, () => decide.reship(command, body)),
    );
  }

  @ApiOperation({ summary: 'Withdraw what has not left of a reship' })
  @RequirePermission('orders.reship')
  @Post('reships/:part/withdraw')
  @HttpCode(200)
  withdrawReship(
    @Param() path: PartPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('reship.withdraw', path, body, request, (command) =>
      decide.withdrawReship(command, path.part.toLowerCase()),
    );
  }

  @ApiOperation({ summary: 'Withdraw a cancel or an address change that has not been sent to Salla' })
  @RequirePermission('orders.cancel', 'orders.address')
  @Post('requests/:part/withdraw')
  @HttpCode(200)
  withdrawRequest(
    @Param() path: PartPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    const id = path.part.toLowerCase();
    return this.run('request.withdraw', path, body, request, (command) => {
      demandFor(command, id);
      decide.withdrawRequest(command, id);
    });
  }

  @ApiOperation({ summary: 'Say whether Salla has applied a request whose outcome is unknown' })
  @RequirePermission('orders.cancel', 'orders.address')
  @Post('requests/:part/review')
  @HttpCode(200)
  review(
    @Param() path: PartPath,
    @Body() body: ReviewRequest,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    const id = path.part.toLowerCase();
    return this.idempotency.run(request, async (work) => {
      const write = await this.changes.lockInDoubt(work, { store_id: path.store, order_id: path.id }, id);
      const view = await this.handleCommands(work, 'request.review', path, body, request, (command) => {
        demandFor(command, id);
        decide.reviewRequest(command, id, body, write?.sent_at?.toISOString());
      });
      if (write) await this.changes.writes.closeReviewed(work, write, body.reason);
      return view;
    });
  }

  /** Salla's ids are found first, so that no warehouse is given an address that Salla does not know. */
  private async lookUp(
    { store, id }: OrderPath,
    { address: given, coordinates, override, expected_version }: ChangeAddress,
  ): Promise<Pick<AddressChange, 'address' | 'salla'>> {
    const standing = await readCurrentOrder(this.database, { store_id: store, order_id: id });
    checkVersion(standing, expected_version);
    checkRule(standing, 'change_address', override);
    if (standing.context.order.channel !== null)
      return { address: wholeAddress(given, 'address'), salla: null };
    const address = nationalAddress(toAddress(given));
    if (!coordinates) throw Problem.invalidField('coordinates', 'must be given: Salla needs them');
    const places = await callSallaForRequest(sallaSender(this.services, 'orders', store), (salla) =>
      salla.findPlaces(address),
    );
    if ('field' in places)
      throw Problem.invalidField(`address.${places.field}`, places.message.replace(/^\w+ /, ''));
    return {
      address: { ...address, city: places.city.name, district: places.district.name },
      salla: { places, coordinates: { lat: coordinates.lat, lng: coordinates.lng } },
    };
  }

  private run(
    action: string,
    path: OrderPath,
    body: CommandRequest['body'],
    request: WriteRequest,
    act: (command: CommandContext) => unknown,
  ): Promise<HandlingView> {
    return this.idempotency.run(request, (work) =>
      this.handleCommands(work, action, path, body, request, act),
    );
  }

  private async handleCommands(
    work: UnitOfWork,
    action: string,
    { store: store_id, id: order_id }: OrderPath,
    body: CommandRequest['body'],
    { caller, cause }: WriteRequest,
    act: (command: CommandContext) => unknown,
  ): Promise<HandlingView> {
    const standing = await this.commands.run(work, { store_id, order_id, action, body, caller, cause }, act);
    if (standing.context.handling.requests.length > 0) work.afterCommit(() => this.changes.writes.wake());
    return showHandling(standing, caller);
  }
}
