import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Problem, StorePath } from '@sanad/http';
import { type CallOutcome, type Lane, LANES, type SallaCall } from '@sanad/salla';
import { IsIn, IsObject, IsString } from 'class-validator';
import { SallaCaller } from './salla-caller';

/** The routes of Salla's API that each service may call. */
const PERMITTED = new Map([
  ['backfill', [/^GET \/orders$/, /^GET \/orders\/\d+$/, /^GET \/orders\/items$/, /^GET \/shipments$/]],
]);

class CallRequest implements SallaCall {
  @IsString() caller!: string;
  @IsIn(LANES) lane!: Lane;
  @IsString() method!: SallaCall['method'];
  @IsString() path!: string;
  @IsObject() query!: Record<string, string>;
}

/** How the other services reach Salla, without ever holding a token. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/salla')
export class CallsController {
  constructor(private readonly caller: SallaCaller) {}

  @Post()
  @HttpCode(200)
  send(@Param() { store }: StorePath, @Body() call: CallRequest): Promise<CallOutcome> {
    const route = `${call.method} ${call.path}`;
    if (!PERMITTED.get(call.caller)?.some((permitted) => permitted.test(route)))
      throw new Problem(403, 'route_forbidden', `${call.caller} may not call ${route}`);
    return this.caller.send(store, call);
  }
}
