import type { Instant, ShipmentSighting } from '@sanad/contracts';
import { shipmentProgressOf } from '@sanad/salla';
import { byId, byWaybill } from '../model/observation';

/** A read is stamped by Sanad's clock and a webhook by Salla's, so within this neither is surely the later. */
export const CLOCKS_AGREE_MS = 60_000;

type Fields = Omit<ShipmentSighting, 'id' | 'is_read' | 'stamp' | 'history'>;

/** All that Salla has said about one shipment. It is the same for any order and any repeats of its sightings. */
export interface SallaFacts {
  fields: Fields;
  /** For each field, the rank of the observation that gave it. */
  ranks: Partial<Record<keyof Fields, string>>;
  /** Each status that it has had, and the earliest that Salla's clock shows it so. */
  history: Record<string, Instant | null>;
  /** Every name that it has had, so that no evidence is lost with a replaced waybill. */
  subjects: string[];
  was_unlabelled: boolean;
  labelled_by: Instant | null;
  read_at: Instant | null;
}

export const earliest = (...times: (Instant | null | undefined)[]): Instant | null =>
  times.filter((time) => typeof time === 'string').sort()[0] ?? null;

/** The later stamp, then a read, then the status that is further along. As text, it sorts that way. */
const rankOf = ({ stamp, is_read, status }: ShipmentSighting): string =>
  `${stamp ?? '0'} ${is_read ? 'read' : 'heard'} ${String(shipmentProgressOf(status) + 1).padStart(2, '0')}`;

export function addSallaObservation(
  stored: SallaFacts | undefined,
  observation: ShipmentSighting,
): SallaFacts {
  const { id, is_read, stamp, history: entries, ...said } = observation;
  const fields = { ...(stored?.fields ?? said) };
  const ranks = { ...stored?.ranks };
  const rank = rankOf(observation);
  for (const name of Object.keys(said) as (keyof Fields)[]) {
    const [before = '', value] = [ranks[name], said[name]];
    const wins = rank === before ? JSON.stringify(value) > JSON.stringify(fields[name]) : rank > before;
    if (value === null || !wins) continue;
    Object.assign(fields, { [name]: value });
    ranks[name] = rank;
  }

  const history = { ...stored?.history };
  for (const { status, at } of [...entries, { status: said.status, at: is_read ? null : stamp }])
    if (status !== null && shipmentProgressOf(status) >= 0) history[status] = earliest(history[status], at);

  const waybills = [said.shipping_number, said.tracking_number].flatMap(
    (number) => byWaybill(number ?? '') ?? [],
  );
  return {
    fields,
    ranks,
    history,
    subjects: [...new Set([...(stored?.subjects ?? []), byId(id), ...waybills])].sort(),
    was_unlabelled: stored?.was_unlabelled === true || (said.status !== null && waybills.length === 0),
    labelled_by: earliest(stored?.labelled_by, waybills.length > 0 ? stamp : null),
    read_at: is_read && (stamp ?? '') > (stored?.read_at ?? '') ? stamp : (stored?.read_at ?? null),
  };
}

/** Whether only another read can say which status is the newer. */
export function raisesDoubt(
  { fields, ranks }: SallaFacts,
  { is_read, stamp, status }: ShipmentSighting,
): boolean {
  const [storedStamp = '', storedSource] = ranks.status?.split(' ') ?? [];
  const leadMs = Date.parse(storedStamp) - Date.parse(stamp ?? '');
  if (status === null || status === fields.status) return false;
  if (!is_read) return leadMs >= 0 && leadMs <= (storedSource === 'read' ? CLOCKS_AGREE_MS : 0);
  // It may have crossed the webhook, or come from a cache.
  const isBehind = shipmentProgressOf(status) < shipmentProgressOf(fields.status);
  return storedSource === 'heard' && isBehind && Math.abs(leadMs) <= CLOCKS_AGREE_MS;
}

/** When Salla last gave its status. */
export const reportedAt = ({ ranks }: SallaFacts): number =>
  Date.parse(ranks.status?.slice(0, 24) ?? '') || 0;

/** A shipment that was never seen without a waybill is taken to have had one from the start. */
export function labelledAt({ fields, subjects, was_unlabelled, labelled_by }: SallaFacts): Instant | null {
  if (subjects.length === 1) return null;
  return was_unlabelled ? labelled_by : (fields.created_at ?? labelled_by);
}
