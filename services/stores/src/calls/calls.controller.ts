import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Optional, Problem, StorePath, UuidPath } from '@sanad/http';
import { type AttemptOutcome, type CallOutcome, type Lane, LANES, type SallaCall } from '@sanad/salla';
import { IsIn, IsNumber, IsObject, IsString } from 'class-validator';
import { Attempts } from './attempts';
import { SallaCaller } from './salla-caller';

/** The routes of Salla's API that each service may call. A write goes only as a recorded attempt. */
const READS = new Map([
  ['backfill', [/^GET \/orders$/, /^GET \/orders\/\d+$/, /^GET \/orders\/items$/, /^GET \/shipments$/]],
  ['inventory', [/^GET \/products(\/\d+)?$/, /^GET \/products\/quantities$/]],
  [
    'orders',
    [
      /^GET \/orders\/\d+(\/histories)?$/,
      /^GET \/orders\/(items|invoices(\/\d+)?)$/,
      /^GET \/(shipments|transactions)$/,
      /^GET \/(countries(\/\d+\/cities)?|cities\/\d+\/districts)$/,
    ],
  ],
  ['shipments', [/^GET \/shipments(\/\d+(\/tracking)?)?$/]],
]);
const WRITES = new Map([
  ['inventory', [/^POST \/products\/quantities\/bulk$/]],
  [
    'orders',
    [
      /^POST \/orders\/\d+\/(status|inventory\/relocate)$/,
      /^PUT \/orders\/\d+$/,
      /^(PUT|DELETE) \/orders\/items\/\d+$/,
      /^PUT \/transactions\/\d+$/,
    ],
  ],
  ['shipments', [/^PUT \/shipments\/\d+$/, /^POST \/shipments(\/\d+\/cancel)?$/, /^POST \/orders\/actions$/]],
]);

class CallRequest implements SallaCall {
  @IsString() caller!: string;
  @IsIn(LANES) lane!: Lane;
  @IsString() method!: SallaCall['method'];
  @IsString() path!: string;
  @IsObject() query!: Record<string, string>;
}

class AttemptRequest extends CallRequest {
  @Optional() @IsString() body?: string;
  /** In epoch milliseconds. It is not sent after this. */
  @IsNumber() not_after!: number;
}

function permit(routes: Map<string, RegExp[]>, { caller, method, path }: CallRequest): void {
  const route = `${method} ${path}`;
  if (!routes.get(caller)?.some((permitted) => permitted.test(route)))
    throw new Problem(403, 'route_forbidden', `${caller} may not call ${route}`);
}

/** How the other services reach Salla, without ever holding a token. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class CallsController {
  constructor(
    private readonly caller: SallaCaller,
    private readonly attempts: Attempts,
  ) {}

  @Post('salla')
  @HttpCode(200)
  read(@Param() { store }: StorePath, @Body() call: CallRequest): Promise<CallOutcome> {
    permit(READS, call);
    return this.caller.send(store, call);
  }

  @Post('attempts/:id')
  @HttpCode(200)
  write(@Param() { store, id }: UuidPath, @Body() call: AttemptRequest): Promise<AttemptOutcome> {
    permit(WRITES, call);
    return this.attempts.send(store, id, call, call.not_after);
  }

  @Post('attempts/:id/outcome')
  @HttpCode(200)
  outcome(@Param() { store, id }: UuidPath): Promise<AttemptOutcome> {
    return this.attempts.outcome(store, id);
  }
}
