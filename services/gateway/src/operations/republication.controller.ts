import { Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { Problem, RequirePermission, StorePath } from '@sanad/http';
import type { RepublishProgress } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';

const PUBLISHERS = ['stores', 'orders', 'inventory', 'shipments', 'accounting'];

export interface Republication {
  state: 'running' | 'completed';
  requested_at: Instant;
  /** The events so far. */
  published: number;
}

@ApiTags('events')
@Controller('v1/stores/:store/republication')
export class RepublicationController {
  constructor(private readonly services: ServiceClient) {}

  @ApiOperation({
    summary:
      'Have the store and all its orders, balances, reservations, shipments and book entries published again',
    description: 'Each takes a new version, with `republished: true`. One runs at a time.',
  })
  @RequirePermission('events.read')
  @Post()
  @HttpCode(202)
  async start(@Param() { store }: StorePath): Promise<Republication> {
    // Refuses an unknown store with a 404.
    await this.services.store(store);
    if ((await this.progressOf(store)).some(({ is_done }) => !is_done))
      throw new Problem(409, 'republication_running', `Store ${store} is being published again already`);
    return sumOf(await this.progressOf(store, 'POST'));
  }

  @ApiOperation({ summary: 'See how far the last republication has come' })
  @RequirePermission('events.read')
  @Get()
  async read(@Param() { store }: StorePath): Promise<Republication> {
    return sumOf(await this.progressOf(store));
  }

  /** Reads each publisher's progress. A POST first starts them. */
  private async progressOf(store: string, method: 'GET' | 'POST' = 'GET'): Promise<RepublishProgress[]> {
    const route = `${method} /internal/stores/{store}/republication` as const;
    const answers = await Promise.all(
      PUBLISHERS.map((name) => this.services.request(name, route, { store })),
    );
    return answers.flatMap(({ progress }) => progress ?? []);
  }
}

function sumOf(parts: RepublishProgress[]): Republication {
  const [requested_at] = parts.map((part) => part.requested_at).sort();
  if (requested_at === undefined) throw Problem.notFound('republication of this store');
  return {
    state: parts.every(({ is_done }) => is_done) ? 'completed' : 'running',
    requested_at,
    published: parts.reduce((sum, { published }) => sum + published, 0),
  };
}
