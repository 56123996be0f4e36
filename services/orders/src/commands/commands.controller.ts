import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import { salesChannelOf } from '@sanad/contracts';
import {
  CurrentCaller,
  Idempotency,
  IsFlag,
  IsUuid,
  OrderPath,
  orThrow,
  Problem,
  requirePermission,
  RequirePermission,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { callSallaForRequest, sallaSender, ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { SallaChanges } from '../channels/salla/changes/salla-changes';
import { type HandlingView, showHandling } from '../fulfillment/handling/handling-view';
import { readCurrentOrder } from '../lifecycle/current-order.store';
import type { AddressChange } from '../order/handling';
import { toAddress, wholeAddress } from '../order/request-fields';
import { reviewRequest, withdrawRequest } from './change-requests';
import { commandRefusal } from './command-rules';
import { type CommandsView, showCommands } from './commands-view';
import { ChangeAddress, changeAddress, requestAddressChange } from './definitions/change-address';
import { withdrawReship } from './definitions/reship';
import { HandlingCommands } from './handling-commands';
import { nationalAddress } from './national-address';
import { type CommandContext, staleVersionRefusal, toProblem } from './order-commands';

class PartPath extends OrderPath {
  @IsUuid() part!: string;
}

class ReviewRequest extends WithReason {
  @IsFlag("Whether Salla's dashboard shows the change") applied!: boolean;
}

/** Withdrawing or reviewing a request takes the same permission as making it. */
function requireRequestPermission({ context, request }: CommandContext, requestId: string): void {
  const kind = context.handling.requests.find(({ id }) => id === requestId)?.kind;
  if (kind) requirePermission(request.caller, kind === 'cancel' ? 'orders.cancel' : 'orders.address');
}

/** The routes that do not follow from a command's definition. */
@ApiTags('commands')
@Controller('v1/stores/:store/orders/:id')
export class CommandsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly commands: HandlingCommands,
    private readonly changes: SallaChanges,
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

  @ApiOperation({
    summary: "Change an order's address",
    description:
      'The last of `requests` is `pending`, then `accepted`, `fulfillment_recreated` or `rejected`.',
  })
  @RequirePermission(changeAddress.permission)
  @Post(changeAddress.route)
  @HttpCode(200)
  changeAddress(
    @Param() path: OrderPath,
    @Body() body: ChangeAddress,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.idempotency.runAfter(
      request,
      () => this.lookUpAddress(path, body),
      (work, found) =>
        this.commands.run(work, path, request, { action: 'order.change_address', body }, (command) =>
          requestAddressChange(command, found, body.override),
        ),
    );
  }

  @ApiOperation({ summary: 'Withdraw the unshipped part of a reship' })
  @RequirePermission('orders.reship')
  @Post('reships/:part/withdraw')
  @HttpCode(200)
  withdrawReship(
    @Param() path: PartPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<HandlingView> {
    return this.idempotency.run(request, (work) =>
      this.commands.run(work, path, request, { action: 'reship.withdraw', body }, (command) =>
        withdrawReship(command, path.part.toLowerCase()),
      ),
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
    return this.idempotency.run(request, (work) =>
      this.commands.run(work, path, request, { action: 'request.withdraw', body }, (command) => {
        requireRequestPermission(command, id);
        return withdrawRequest(command, id);
      }),
    );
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
      const view = await this.commands.run(
        work,
        path,
        request,
        { action: 'request.review', body },
        (command) => {
          requireRequestPermission(command, id);
          return reviewRequest(command, id, body, write?.sent_at?.toISOString());
        },
      );
      if (write) await this.changes.writes.closeReviewed(work, write, body.reason);
      return view;
    });
  }

  /** Salla's ids for the city and district are found first, so that no warehouse gets an address that Salla does not know. */
  private async lookUpAddress(
    { store, id }: OrderPath,
    { address: given, coordinates, override, expected_version }: ChangeAddress,
  ): Promise<Pick<AddressChange, 'address' | 'salla'>> {
    const current = await readCurrentOrder(this.database, { store_id: store, order_id: id });
    const refusal =
      staleVersionRefusal(current, expected_version) ?? commandRefusal(current, 'change_address', override);
    if (refusal) throw toProblem(current, refusal);
    if (!salesChannelOf(current.context.order).ownsOrder)
      return { address: orThrow(wholeAddress(given, 'address')), salla: null };

    const address = nationalAddress(toAddress(given));
    if (!coordinates) throw Problem.of('address_needs_coordinates', { field: 'coordinates' });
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
}
