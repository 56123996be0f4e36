import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import { Needs, Problem } from '@sanad/http';
import { Sealer } from '@sanad/secrets';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import { ShipmentPath } from '../api/fields';
import { commandView, observationView, viewer } from '../api/shipment-view';
import { Custody } from '../custody/custody';
import { derive, type Evidence } from '../custody/derive';
import { gatherEvidence, openPayload } from '../custody/observations.store';
import { findShipment } from '../custody/shipments.store';
import { compare, winnerOf } from '../custody/weigh';
import { ObservationPath } from '../observations/observation-requests';
import { readStoreCopy } from '../stores/store-copy';
import { custodyDocument } from './custody-document';
import type { EvidenceView } from './evidence-view';

@ApiTags('shipments')
@Controller('v1/stores/:store/shipments/:id')
export class EvidenceController {
  constructor(
    private readonly database: DataSource,
    private readonly custody: Custody,
    private readonly sealer: Sealer,
  ) {}

  @ApiOperation({
    summary: "Read a shipment's observations with their verdicts, its reviews, and its commands to Salla",
  })
  @Needs('read')
  @Get('evidence')
  evidence(@Param() { store: storeId, id }: ShipmentPath): Promise<EvidenceView> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const held = await findShipment(manager, storeId, id);
      const store = await readStoreCopy(manager, storeId);
      const [evidence] = (await gatherEvidence(manager, storeId, [held])) as [Evidence];
      const { weighed, shipment, conflicts } = derive(evidence, store);
      const standing = [winnerOf(weighed, 'picked_up'), winnerOf(weighed, 'delivered')];
      const { commands } = this.custody;
      return {
        store: { id: storeId, timezone: store.timezone },
        // As these observations give it, even if a new policy has yet to reach the stored shipment.
        shipment: (await viewer(manager, commands, storeId, [held]))({
          ...held,
          snapshot: shipment,
          conflicts,
        }),
        observations: weighed
          .map((one) => {
            const { observation, type, state, reason } = one;
            return {
              ...observationView(observation),
              means: type,
              state,
              reason,
              stands: standing.some((winner) => winner === one),
            };
          })
          .sort((a, b) => compare(a.occurred_at ?? a.received_at, b.occurred_at ?? b.received_at)),
        reviews: evidence.reviews,
        salla_history: Object.entries(held.facts.history)
          .flatMap(([status, at]) => (at === null ? [] : { status, at }))
          .sort((a, b) => compare(a.at, b.at)),
        commands: (await commands.select(manager, storeId, 'AND subject = $3 ORDER BY seq', id)).map(
          (command) => {
            const { handover, at, observation_id } = command.intent;
            return {
              ...commandView(command),
              handover,
              at,
              observation_id,
              requested_by: command.requested_by,
            };
          },
        ),
      };
    });
  }

  @ApiOperation({
    summary: "The same as a page to print and send to a carrier. It has no customer's details",
  })
  @ApiProduces('text/html')
  @Needs('read')
  @Get('document')
  async document(@Param() path: ShipmentPath, @Res() reply: FastifyReply): Promise<void> {
    const page = custodyDocument(await this.evidence(path), new Date().toISOString());
    await reply.type('text/html; charset=utf-8').send(page);
  }

  @ApiOperation({ summary: "Read the bytes that an observation came in. They may hold a customer's details" })
  @ApiProduces('application/octet-stream')
  @Needs('payloads.read')
  @Get('observations/:observation/payload')
  async payload(@Param() path: ObservationPath, @Res() reply: FastifyReply): Promise<void> {
    const found = (await this.evidence(path)).observations.find(
      ({ id }) => id === path.observation.toLowerCase(),
    );
    if (!found) throw Problem.notFound(`observation ${path.observation} of shipment ${path.id}`);
    const bytes = await openPayload(this.database.manager, this.sealer, path.store, found.payload_hash);
    if (!bytes) throw new Problem(410, 'erased', "It was erased with a customer's details");
    await reply.type('application/octet-stream').send(bytes);
  }
}
