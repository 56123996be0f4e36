import { Body, Controller, Get, HttpCode, Inject, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Instant, LostTime } from '@sanad/contracts';
import { Problem, RequirePermission, StorePath, WithActor } from '@sanad/http';
import { LOGGER, type WaitingStore } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import type { Logger } from '@sanad/telemetry';
import { Equals, IsRFC3339 } from 'class-validator';
import { DataSource } from 'typeorm';
import { Keyring } from '../../access/keyring';
import { resumeKeysOf, resumeKeysSuspendedAfter } from './suspended-keys.store';

export interface Recovery {
  /** Set while PostgreSQL may have been restored or may only have failed over, and nobody has said which. */
  suspected: (LostTime & { is_loss_proven: boolean }) | null;
  stores: WaitingStore[];
}

class NothingLost extends WithActor {
  @ApiProperty({ format: 'date-time', description: '`suspected.until`, as you read it' })
  @IsRFC3339()
  until!: string;
}

class ConfirmRestore extends WithActor {
  @ApiProperty({
    enum: [true],
    description:
      'Each customer who was erased in the lost time has been erased again, and the store was not erased',
  })
  @Equals(true, {
    message: 'erasures_repeated must be true. First erase again whoever was erased since the backup',
  })
  erasures_repeated!: boolean;
}

/** The newest. An older one is that of a store which was left paused when others were resumed. */
function suspectedIn(stores: WaitingStore[]): LostTime | undefined {
  const all = stores.flatMap(({ suspected }) => suspected ?? []);
  return all.sort((a, b) => a.from.localeCompare(b.from)).at(-1);
}

@ApiTags('recovery')
@Controller('v1')
export class RecoveryController {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly keyring: Keyring,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  @ApiOperation({ summary: 'See what waits for a person after a restore or a failover' })
  @RequirePermission('operate')
  @Get('recovery')
  async read(): Promise<Recovery> {
    const stores = await this.services.request('stores', 'GET /internal/waiting-stores', {});
    const suspected = suspectedIn(stores);
    if (!suspected) return { suspected: null, stores };
    return { suspected: { ...suspected, is_loss_proven: await this.isLossProven(suspected.from) }, stores };
  }

  @ApiOperation({
    summary:
      'Say that a failover or a move of the database lost nothing, and undo every pause that it caused',
    description: 'A repeat changes nothing, and finishes one that was cut short.',
  })
  @RequirePermission('operate')
  @Post('recovery/nothing-lost')
  @HttpCode(200)
  async dismiss(@Body() { until, actor = 'api' }: NothingLost): Promise<Recovery> {
    const recovery = await this.read();
    const { suspected } = recovery;
    if (!suspected) return recovery;
    if (Date.parse(until) !== Date.parse(suspected.until))
      throw Problem.of('recovery_changed', { changed: suspected.until, given: until });
    if (suspected.is_loss_proven) throw Problem.of('data_lost');
    const after = suspected.from;
    await this.applyEverywhere(
      (name) => this.services.request(name, 'POST /internal/restores/dismissal', { body: { after } }),
      () => resumeKeysSuspendedAfter(this.database, after),
    );
    this.logger.warn({ actor, ...suspected }, 'the operator said that nothing was lost');
    return this.read();
  }

  @ApiOperation({
    summary: "Let a restored store's keys and webhooks work again",
    description: 'First repeat each erasure, revocation and change of role that was made in the lost time.',
  })
  @RequirePermission('operate')
  @Post('stores/:store/restore-confirmation')
  @HttpCode(200)
  async confirm(@Param() { store }: StorePath, @Body() { actor = 'api' }: ConfirmRestore): Promise<Recovery> {
    // Refuses an unknown store with a 404.
    await this.services.store(store);
    await this.applyEverywhere(
      (name) => this.services.request(name, 'POST /internal/stores/{store}/restore-confirmation', { store }),
      () => resumeKeysOf(this.database, store),
    );
    this.logger.warn({ actor, store }, "the operator confirmed a restored store's keys and erasures");
    return this.read();
  }

  /** Stores goes last. It holds what is shown as waiting, so a request that is cut short can be sent again. */
  private async applyEverywhere(
    applyIn: (service: string) => Promise<unknown>,
    ownPart: () => Promise<void>,
  ): Promise<void> {
    await Promise.all(this.services.names.filter((name) => name !== 'stores').map(applyIn));
    await ownPart();
    this.keyring.forget();
    await applyIn('stores');
  }

  private async isLossProven(after: Instant): Promise<boolean> {
    const restores = await Promise.all(
      this.services.names.map((name) => this.services.request(name, 'GET /internal/restores', {})),
    );
    return restores.flat().some(({ state, until }) => state === 'proven' && until > after);
  }
}
