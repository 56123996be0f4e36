import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Shipment } from '@sanad/contracts';
import { type ShippingExtract, type ShippingStory, waitFor } from '@sanad/extracts';
import { Needs, OrderIds, OrderPath, Problem, StorePath, Write, type WriteRequest } from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { ShipmentPath } from '../api/fields';
import { republishShipments } from '../custody/current-shipments';
import { Custody } from '../custody/custody';
import { derive } from '../custody/derive';
import { gatherEvidence } from '../custody/observations.store';
import { shipmentsOfOrders } from '../custody/shipments.store';
import { syncStateOf } from '../salla/command';
import { readStoreCopy } from '../stores/store-copy';

/** What reconciliation compares, and what the gateway explains. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly custody: Custody,
  ) {}

  @Post('extracts')
  extracts(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<ShippingExtract[]> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const extracts = new Map(
        order_ids.map((order_id): [string, ShippingExtract] => [
          order_id,
          { order_id, shipments: [], dispatched: [] },
        ]),
      );
      const [theirs, parameters] = ['WHERE store_id = $1 AND order_id = ANY ($2)', [store, order_ids]];
      await manager.query('SET LOCAL enable_seqscan = off; SET LOCAL jit = off');
      const shipments = await manager.query<{ version: number; snapshot: Shipment }[]>(
        `SELECT version, snapshot FROM shipments ${theirs}`,
        parameters,
      );
      for (const { version, snapshot } of shipments) {
        const { id, order_id, status, has_left, picked_up_at, pickup_source } = snapshot;
        extracts
          .get(order_id)
          ?.shipments.push({ id, version, status, has_left, picked_up_at, pickup_source });
      }
      const parcels = await manager.query<{ id: string; order_id: string }[]>(
        `SELECT id, order_id FROM parcels ${theirs} AND held ->> 'fate' = 'shipped'`,
        parameters,
      );
      for (const { id, order_id } of parcels) extracts.get(order_id)?.dispatched.push(id);
      return [...extracts.values()];
    });
  }

  @Get('orders/:id/story')
  story(@Param() { store: storeId, id }: OrderPath): Promise<ShippingStory> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const held = await shipmentsOfOrders(manager, storeId, [id]);
      if (held.length === 0) return { shipments: [], waits: [] };
      const store = await readStoreCopy(manager, storeId);
      const commands = await this.custody.commands.select(
        manager,
        storeId,
        'AND subject = ANY ($3)',
        held.map((one) => one.id),
      );
      const shipments = (await gatherEvidence(manager, storeId, held)).map((evidence) => {
        const { shipment, weighed } = derive(evidence, store);
        return {
          ...shipment,
          scans: weighed.map(
            ({
              observation: { occurred_at, received_at, source, carrier, actor, ...said },
              type,
              state,
            }) => ({
              ...{ at: occurred_at ?? received_at, received_at, source, state },
              type: type ?? said.type,
              by: carrier ?? (actor === 'orders' ? null : actor),
            }),
          ),
          reviews: evidence.reviews.map(({ reviewed_at: at, verdict, actor, reason }) => ({
            at,
            verdict,
            actor,
            reason,
          })),
          writes: commands
            .filter(({ subject }) => subject === shipment.id)
            .map((command) => ({
              at: (command.sent_at ?? command.created_at).toISOString(),
              handover: command.intent.handover,
              state: syncStateOf(command),
              requested_by: command.requested_by,
            })),
        };
      });
      const unsent = commands.filter((command) => ['pending', 'dispatching'].includes(syncStateOf(command)));
      return {
        shipments,
        waits: unsent.map(({ created_at, subject, detail }) =>
          waitFor('time_write', created_at.toISOString(), subject, detail),
        ),
      };
    });
  }

  /** Publishes a shipment as it stands under a new version, for a consumer that has missed one. */
  @Needs('discrepancies.work')
  @Post('shipments/:id/republish')
  republish(@Param() { store, id }: ShipmentPath, @Write() { cause }: WriteRequest): Promise<Shipment> {
    return this.outbox.transaction(async (work) => {
      const [shipment] = await republishShipments(work, store, ['AND id = $2', id], cause);
      if (!shipment) throw Problem.notFound(`shipment ${id}`);
      return shipment;
    });
  }
}
