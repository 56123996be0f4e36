import type { Shipment } from '@sanad/contracts';
import type { FindingUpdate } from '@sanad/messaging';
import { phaseOf } from '@sanad/salla';
import type { Derived } from './derive';
import type { SallaFacts } from './salla-facts';

const KINDS = [
  'custody_conflict',
  'delivery_unconfirmed',
  'observation_quarantined',
  'parcel_uncollected',
  'pickup_unconfirmed',
  'status_went_back',
] as const;

/** The findings that stand for one shipment, each with its detail. */
export type CustodyFindings = Partial<Record<(typeof KINDS)[number], string>>;

export const subjectOf = ({ order_id, id }: Pick<Shipment, 'order_id' | 'id'>): string =>
  `order:${order_id}:shipment:${id}`;

/** `wasWritten` says that Sanad may have sent Salla a status for it. */
export function findingsOf(
  { shipment, conflicts, assessed: weighed }: Derived,
  facts: SallaFacts,
  wasWritten: boolean,
): CustodyFindings {
  const { id, salla_status } = shipment;
  const look = `See "sanad shipments show ${id}"`;
  const findings: CustodyFindings = {};
  const disputed = new Set(conflicts.filter(({ open }) => open).map(({ about }) => about));
  if (disputed.size > 0)
    findings.custody_conflict = `The sources of shipment ${id} disagree on ${[...disputed].join(' and ')}. ${look}`;
  const quarantined = weighed.filter(({ state }) => state === 'quarantined').length;
  if (quarantined > 0)
    findings.observation_quarantined = `Shipment ${id} has observations that wait for review: ${quarantined}. ${look}`;
  if (salla_status === 'delivered' && shipment.status !== 'delivered' && quarantined === 0)
    findings.delivery_unconfirmed = `Salla has shipment ${id} as delivered, but other reports have it as ${shipment.status}. ${look}`;
  // Salla's update has no version check, so a delivery can fall between a read and its write.
  if (
    wasWritten &&
    'delivered' in facts.history &&
    ['in_transit', 'out_for_delivery'].includes(phaseOf(salla_status))
  )
    findings.status_went_back = `Salla had shipment ${id} as delivered, and now has it as ${String(salla_status)}. An update from Sanad may have crossed the delivery`;
  return findings;
}

function sidesOf(
  kind: keyof CustodyFindings,
  { shipment, conflicts }: Pick<Derived, 'shipment' | 'conflicts'>,
): FindingUpdate['sides'] {
  const { ready_at, picked_up_at, pickup_source, salla_status } = shipment;
  const unscanned = { source: 'carrier', value: 'no scan' };
  switch (kind) {
    case 'custody_conflict': {
      const { about, observations } = conflicts.find(({ open }) => open) ?? {};
      return observations?.map(({ source, type, occurred_at }) => ({
        source,
        value: about === 'event_id' ? type : String(about),
        at: occurred_at,
      }));
    }
    case 'parcel_uncollected':
      return [{ source: 'warehouse', value: 'ready', at: ready_at }, unscanned];
    case 'pickup_unconfirmed':
      return [{ source: pickup_source ?? '', value: 'picked_up', at: picked_up_at }, unscanned];
    case 'delivery_unconfirmed':
      return [
        { source: 'salla', value: 'delivered' },
        { source: 'carrier', value: shipment.status },
      ];
    case 'status_went_back':
      return [
        { source: 'shipments', value: 'delivered' },
        { source: 'salla', value: String(salla_status) },
      ];
    case 'observation_quarantined':
      return null;
  }
}

export const changesOf = (
  derived: Pick<Derived, 'shipment' | 'conflicts'>,
  before: CustodyFindings,
  after: CustodyFindings,
): FindingUpdate[] =>
  KINDS.filter((kind) => before[kind] !== after[kind]).map((kind) => ({
    kind,
    subject: subjectOf(derived.shipment),
    severity: kind === 'status_went_back' ? 'serious' : 'warning',
    detail: after[kind] ?? null,
    sides: sidesOf(kind, derived),
  }));
