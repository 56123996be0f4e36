import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type Caller,
  Calling,
  demand,
  Idempotency,
  Needs,
  OrderPath,
  Problem,
  Reasoned,
  sallaSender,
  Services,
  whileCallerWaits,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { toAddress, Versioned, wholeAddress } from '../core/command-fields';
import type { AddressChange } from '../core/handling/handling';
import { type HandlingView, showHandling } from '../core/handling/handling-view';
import { readStanding } from '../core/handling/read-case';
import { type Asked, checkRule, checkVersion, OrderCommands, type Turn } from '../core/order-commands';
import { addOnce } from '../core/repeated-command';
import { StoreCopies } from '../core/store-copies';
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
import { SallaChanges } from './salla-changes';

/** Withdrawing or reviewing a request takes the permission that asking for it does. */
function demandFor({ its, asked }: Turn, requestId: string): void {
  const kind = its.handling.requests.find(({ id }) => id === requestId)?.kind;
  if (kind) demand(asked.caller, kind === 'cancel' ? 'orders.cancel' : 'orders.address');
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
    private readonly services: Services,
  ) {}

  @ApiOperation({ summary: 'List which commands an order allows now, and why it does not allow the others' })
  @Needs('read')
  @Get('commands')
  async list(@Param() { store, id }: OrderPath, @Calling() caller: Caller): Promise<CommandsView> {
    return showCommands(await readStanding(this.database, { store_id: store, order_id: id }), caller);
  }

  @ApiOperation({ summary: "Read an order's holds, fulfillments, reships, returns and requests" })
  @Needs('read')
  @Get('handling')
  async read(@Param() { store, id }: OrderPath, @Calling() caller: Caller): Promise<HandlingView> {
    return showHandling(await readStanding(this.database, { store_id: store, order_id: id }), caller);
  }

  @ApiOperation({ summary: 'Hold it. A warehouse that has it is asked to stop' })
  @Needs('orders.hold')
  @Post('hold')
  @HttpCode(200)
  hold(
    @Param() path: OrderPath,
    @Body() body: Versioned,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.hold', path, body, request, (turn) =>
      addOnce('hold', request, turn, () => decide.hold(turn)),
    );
  }

  @ApiOperation({ summary: 'Release one hold, or all. A short pick or a refused label is then tried again' })
  @Needs('orders.hold')
  @Post('release')
  @HttpCode(200)
  release(
    @Param() path: OrderPath,
    @Body() body: Release,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.release', path, body, request, (turn) => decide.release(turn, body));
  }

  @ApiOperation({ summary: 'Send the warehouse an older order, or confirm one that is paid at the door' })
  @Needs('orders.fulfill')
  @Post('fulfill')
  @HttpCode(200)
  async fulfill(
    @Param() path: OrderPath,
    @Body() body: Fulfill,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    await this.copies.refresh(path.store);
    return this.run('order.fulfill', path, body, request, (turn) => decide.fulfill(turn, body));
  }

  @ApiOperation({
    summary: 'Cancel it, or some of its units',
    description:
      'The last of `requests` is pending until the warehouse has stopped and Salla has applied it.',
  })
  @Needs('orders.cancel')
  @Post('cancel')
  @HttpCode(200)
  cancel(
    @Param() path: OrderPath,
    @Body() body: CancelOrder,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.cancel', path, body, request, async (turn) => {
      const cancel = (): void => decide.cancel(turn, body);
      // The order's state refuses a second cancel of all of it.
      if (body.lines) await addOnce('cancel', request, turn, cancel);
      else cancel();
    });
  }

  @ApiOperation({
    summary: 'Change its address',
    description:
      'The last of `requests` is `pending`, then `accepted`, `fulfillment_recreated` or `rejected`.',
  })
  @Needs('orders.address')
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
        this.obey(work, 'order.change_address', path, body, request, (turn) =>
          decide.changeAddress(turn, { ...found, override: body.override }),
        ),
    );
  }

  @ApiOperation({ summary: 'Ship units again, at no charge. Without `lines`, all that has left' })
  @Needs('orders.reship')
  @Post('reships')
  reship(
    @Param() path: OrderPath,
    @Body() body: ReshipOrder,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('order.reship', path, body, request, (turn) =>
      addOnce('reship', request, turn, () => decide.reship(turn, body)),
    );
  }

  @ApiOperation({ summary: 'Withdraw what has not left of a reship' })
  @Needs('orders.reship')
  @Post('reships/:part/withdraw')
  @HttpCode(200)
  withdrawReship(
    @Param() path: PartPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.run('reship.withdraw', path, body, request, (turn) =>
      decide.withdrawReship(turn, path.part.toLowerCase()),
    );
  }

  @ApiOperation({ summary: 'Withdraw a cancel or an address change that has not been sent to Salla' })
  @Needs('orders.cancel', 'orders.address')
  @Post('requests/:part/withdraw')
  @HttpCode(200)
  withdrawRequest(
    @Param() path: PartPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    const id = path.part.toLowerCase();
    return this.run('request.withdraw', path, body, request, (turn) => {
      demandFor(turn, id);
      decide.withdrawRequest(turn, id);
    });
  }

  @ApiOperation({ summary: 'Say whether Salla has applied a request whose outcome is unknown' })
  @Needs('orders.cancel', 'orders.address')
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
      const view = await this.obey(work, 'request.review', path, body, request, (turn) => {
        demandFor(turn, id);
        decide.reviewRequest(turn, id, body, write?.sent_at?.toISOString());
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
    const standing = await readStanding(this.database, { store_id: store, order_id: id });
    checkVersion(standing, expected_version);
    checkRule(standing, 'change_address', override);
    if (standing.its.order.channel !== null) return { address: wholeAddress(given, 'address'), salla: null };
    const address = nationalAddress(toAddress(given));
    if (!coordinates) throw Problem.invalidField('coordinates', 'must be given: Salla needs them');
    const places = await whileCallerWaits(sallaSender(this.services, 'orders', store), (salla) =>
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
    body: Asked['body'],
    request: WriteRequest,
    act: (turn: Turn) => unknown,
  ): Promise<HandlingView> {
    return this.idempotency.run(request, (work) => this.obey(work, action, path, body, request, act));
  }

  private async obey(
    work: UnitOfWork,
    action: string,
    { store: store_id, id: order_id }: OrderPath,
    body: Asked['body'],
    { caller, cause }: WriteRequest,
    act: (turn: Turn) => unknown,
  ): Promise<HandlingView> {
    const standing = await this.commands.run(work, { store_id, order_id, action, body, caller, cause }, act);
    if (standing.its.handling.requests.length > 0) work.afterCommit(() => this.changes.writes.wake());
    return showHandling(standing, caller);
  }
}
