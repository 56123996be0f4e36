import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  CurrentViewer,
  ID,
  IsText,
  LanguageQuery,
  Problem,
  RequirePermission,
  StorePath,
  type Viewer,
} from '@sanad/http';
import { onBehalfOf, ServiceClient } from '@sanad/service-clients';
import { explain, type Explanation } from './explain';

/** A service that hangs is reported as a gap, since whoever asks may have a customer waiting. */
const TIMEOUT = { timeoutMs: 3_000 };

class NamedOrderPath extends StorePath {
  @IsText("The order's id or reference, a tracking number, or what another system calls it", 100) id!: string;
}

function orGap(error: unknown): null {
  if (error instanceof Problem && error.status === 503) return null;
  throw error;
}

@ApiTags('orders')
@Controller('v1/stores/:store/orders/:id/explanation')
export class ExplanationController {
  constructor(private readonly services: ServiceClient) {}

  @ApiOperation({
    operationId: 'explanation',
    summary: 'Explain an order: what happened, who said so, what is pending, and what is safe to do next',
    description:
      '`gaps` names each service that did not answer. A name that several orders have gets a 409 with `candidates`.',
  })
  @RequirePermission('read')
  @Get()
  async explanation(
    @Param() { store, id }: NamedOrderPath,
    @Query() _query: LanguageQuery,
    @CurrentViewer() { caller, language }: Viewer,
  ): Promise<Explanation> {
    const name = id.trim().replace(/^#/, '');
    const orders = await this.services
      .request('orders', 'POST /internal/stores/{store}/story', { store, body: { name }, ...TIMEOUT })
      .catch(orGap);
    if (orders && 'candidates' in orders) throw ambiguous(name, orders.candidates);

    const orderId = orders?.order.id ?? (await this.guessId(store, name));
    const route = 'GET /internal/stores/{store}/orders/{id}/story';
    const input = { store, id: orderId, ...TIMEOUT };
    const headers = { ...onBehalfOf(caller), 'accept-language': language };
    const [inventory, shipments, reconciliation] = await Promise.all([
      this.services.request('inventory', route, input).catch(orGap),
      this.services.request('shipments', route, input).catch(orGap),
      this.services.request('reconciliation', route, { ...input, headers }).catch(orGap),
    ]);
    const explanation = explain(orderId, { orders, inventory, shipments, reconciliation }, caller, language);
    if (!orders && explanation.timeline.length === 0) throw unknownElsewhere(name);
    return explanation;
  }

  /** Without the orders service, a name can only be a tracking number or the id itself. */
  private async guessId(store: string, name: string): Promise<string> {
    const query = { waybill: name.slice(0, 64).toWellFormed() };
    const found = await this.services
      .request('shipments', 'GET /v1/stores/{store}/shipments', { store, query, ...TIMEOUT })
      .catch(orGap);
    const candidates = [...new Set(found?.data.map(({ order_id }) => order_id))];
    if (candidates.length > 1) throw ambiguous(name, candidates);
    const [orderId = name] = candidates;
    if (!ID.test(orderId)) throw unknownElsewhere(name);
    return orderId;
  }
}

const ambiguous = (name: string, candidates: string[]): Problem =>
  Problem.of('order_name_ambiguous', { name, ids: candidates.join(', ') }, { candidates });

const unknownElsewhere = (name: string): Problem =>
  Problem.unavailable(
    `The orders service did not answer, and no other knows an order with the id or tracking number ${name}`,
  );
