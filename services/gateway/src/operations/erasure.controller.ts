import { Controller, Delete, Get, HttpCode, Inject, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { Problem, RequirePermission, StorePath } from '@sanad/http';
import { type Erasure, LOGGER, StoreEraser } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import type { Logger } from '@sanad/telemetry';

export interface StoreErasure {
  /** `partial` if a service was down when it was asked for. Ask again. */
  state: 'partial' | 'running' | 'completed';
  erased_at: Instant;
}

const ERASURE = '/internal/stores/{store}/erasure';

@ApiTags('stores')
@Controller('v1/stores/:store/erasure')
export class ErasureController {
  constructor(
    private readonly services: ServiceClient,
    private readonly own: StoreEraser,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  @ApiOperation({
    summary: 'Delete all that Sanad holds of a store, and take no more',
    description: 'It cannot be undone, and changes nothing in Salla.',
  })
  @RequirePermission('operate')
  @Put()
  @HttpCode(202)
  async erase(@Param() path: StorePath): Promise<StoreErasure> {
    const { store } = path;
    // Refuses an unknown store with a 404. Once an erasure has begun, stores may no longer know it.
    if ((await this.partsOf(store)).every((part) => part === null)) await this.services.store(store);
    // Its keys go first, and then its tokens, so that nothing new comes in while the rest go.
    await this.own.erase(store);
    // The log outlives a restore, after which this has to be repeated.
    this.logger.warn({ store }, 'store erased');
    for (const name of new Set(['stores', ...this.services.names]))
      await this.services.request(name, `POST ${ERASURE}`, { store });
    return this.read(path);
  }

  @ApiOperation({ summary: "See how far a store's erasure has come" })
  @RequirePermission('operate')
  @Get()
  async read(@Param() { store }: StorePath): Promise<StoreErasure> {
    const parts = await this.partsOf(store);
    const erased_at = parts
      .flatMap((part) => part?.erased_at ?? [])
      .sort()
      .at(-1);
    if (!erased_at) throw Problem.notFound(`erasure of store ${store}`);
    const state = parts.includes(null)
      ? 'partial'
      : parts.every((part) => part?.is_done)
        ? 'completed'
        : 'running';
    return { state, erased_at };
  }

  @ApiOperation({ summary: 'Let an erased store be connected again, from nothing' })
  @RequirePermission('operate')
  @Delete()
  async lift(@Param() path: StorePath): Promise<StoreErasure> {
    const erasure = await this.read(path);
    if (erasure.state === 'running' || (await this.isAnyBehind(erasure.erased_at)))
      throw new Problem(
        409,
        'erasure_running',
        `Store ${path.store} is still being erased, or has messages on their way`,
      );
    const others = this.services.names.filter((name) => name !== 'stores' && name !== 'ingress');
    await this.own.lift(path.store);
    // The ways in open last, once the others will learn of the store.
    for (const name of [...others, 'stores', 'ingress'])
      await this.services.request(name, `POST ${ERASURE}/lift`, { store: path.store });
    return erasure;
  }

  /** A message from before would bring part of the store back, at versions that outrank its new ones. */
  private async isAnyBehind(before: Instant): Promise<boolean> {
    for (const part of ['outbox', 'consumer'] as const)
      for (const name of this.services.names)
        if (await this.services.isBehind(name, part, new Date(before))) return true;
    return false;
  }

  /** The gateway's own part, and each service's. Null for one that has not been told to erase the store. */
  private async partsOf(store: string): Promise<(Erasure | null)[]> {
    const theirs = await Promise.all(
      this.services.names.map((name) => this.services.request(name, `GET ${ERASURE}`, { store })),
    );
    return [await this.own.read(store), ...theirs.map(({ erasure }) => erasure)];
  }
}
