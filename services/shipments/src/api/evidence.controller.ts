import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import { Problem, RequirePermission } from '@sanad/http';
import { Sealer } from '@sanad/secrets';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import { Custody } from '../custody/custody';
import { openPayload } from '../custody/observations.store';
import { ShipmentPath } from '../model/fields';
import { ObservationPath } from '../observations/observation-requests';
import { custodyDocument } from './custody-document';
import { type EvidenceView, readEvidence } from './evidence-view';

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
  @RequirePermission('read')
  @Get('evidence')
  evidence(@Param() { store, id }: ShipmentPath): Promise<EvidenceView> {
    return this.database.transaction('REPEATABLE READ', (manager) =>
      readEvidence(manager, this.custody.commands, store, id),
    );
  }

  @ApiOperation({
    summary: "The same as a page to print and send to a carrier. It has no customer's details",
  })
  @ApiProduces('text/html')
  @RequirePermission('read')
  @Get('document')
  async document(@Param() path: ShipmentPath, @Res() reply: FastifyReply): Promise<void> {
    const page = custodyDocument(await this.evidence(path), new Date().toISOString());
    await reply.type('text/html; charset=utf-8').send(page);
  }

  @ApiOperation({ summary: "Read the bytes that an observation came in. They may hold a customer's details" })
  @ApiProduces('application/octet-stream')
  @RequirePermission('payloads.read')
  @Get('observations/:observation/payload')
  async payload(@Param() path: ObservationPath, @Res() reply: FastifyReply): Promise<void> {
    const found = (await this.evidence(path)).observations.find(
      ({ id }) => id === path.observation.toLowerCase(),
    );
    if (!found)
      throw Problem.of('observation_not_found', { observation: path.observation, shipment: path.id });
    const bytes = await openPayload(this.database.manager, this.sealer, path.store, found.payload_hash);
    if (!bytes) throw Problem.of('payload_erased');
    await reply.type('application/octet-stream').send(bytes);
  }
}
