import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { IsUuid, OrderPath } from '@sanad/http';
import { IsString } from 'class-validator';
import { setTimeout } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { type ProbeAnswer, readProbeAnswer, requestProbe } from '../branches/branches.store';
import { Lister } from '../scheduler/lister';

const WAIT_MS = 3_000;

class AskProbe {
  @IsUuid() id!: string;
  @IsString() reference!: string;
  @IsString({ each: true }) branches!: string[];
}

/** What a relocation asks of an order that has no shipment. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders/:id/branches')
export class ProbesController {
  constructor(
    private readonly database: DataSource,
    private readonly lister: Lister,
  ) {}

  /** With no answer yet, ask again under the same id. */
  @Post()
  @HttpCode(200)
  async probe(
    @Param() path: OrderPath,
    @Body() { id, reference, branches }: AskProbe,
  ): Promise<{ answer: ProbeAnswer | null }> {
    await requestProbe(this.database.manager, path.store, { id, order_id: path.id, reference, branches });
    this.lister.dispatcher.wake();
    const start = Date.now();
    let answer = null;
    while (!answer && Date.now() < start + WAIT_MS) {
      await setTimeout(50 + (Date.now() - start) / 4);
      answer = await readProbeAnswer(this.database.manager, id);
    }
    return { answer };
  }
}
