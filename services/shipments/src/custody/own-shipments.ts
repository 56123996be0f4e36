import { UUID } from '@sanad/http';
import { byId, byWaybill } from '../model/observation';
import type { SallaFacts } from './salla-facts';

/** A shipment of Sanad's own has its parcel's id. Salla knows nothing of it, and is never asked or told. */
export const isOwn = (shipmentId: string): boolean => UUID.test(shipmentId);

export const NOT_IN_SALLA = 'Salla has no shipment for this parcel';

/** It is Sanad's own, or has taken the place of one. So the parcel may be older than Salla's record of it. */
export const beganAsOwn = ({ subjects }: SallaFacts): boolean =>
  subjects.some((subject) => subject.startsWith('id:') && isOwn(subject.slice(3)));

const union = (...lists: string[][]): string[] => [...new Set(lists.flat())].sort();

/** The warehouse's last report replaces its earlier one, but a waybill that it has had still finds it. */
export function ownFacts(
  id: string,
  fields: SallaFacts['fields'],
  stored: SallaFacts | undefined,
): SallaFacts {
  const waybill = byWaybill(fields.shipping_number ?? '');
  return {
    fields,
    ranks: {},
    history: {},
    subjects: union(stored?.subjects ?? [], waybill ? [byId(id), waybill] : [byId(id)]),
    was_unlabelled: false,
    labelled_by: null,
    read_at: null,
  };
}

/** Salla's shipment takes the place of Sanad's, and a parcel that was packed again takes that of the voided one. */
function takesThePlace([id, other]: [string, SallaFacts], ownId: string, own: SallaFacts): boolean {
  const { order_id, is_return, status } = other.fields;
  if (id === ownId || order_id !== own.fields.order_id) return false;
  if (other.subjects.includes(byId(ownId))) return true;
  const mayReplace =
    !is_return && status !== 'cancelled' && (!isOwn(id) || own.fields.status === 'cancelled');
  return mayReplace && other.subjects.includes(byWaybill(own.fields.shipping_number ?? '') ?? '');
}

/**
 * One order and one waybill are one parcel. Takes each such own shipment out of `factsOf`, and gives its names, and
 * so its evidence, to its twin. Gives the twin's id for each.
 */
export function joinTwins(factsOf: Map<string, SallaFacts>): Map<string, string> {
  const joined = new Map<string, string>();
  for (const [id, own] of factsOf) {
    const found = isOwn(id) && [...factsOf].find((other) => takesThePlace(other, id, own));
    if (!found) continue;
    const [twinId, twin] = found;
    const fields = { ...twin.fields, lines: twin.fields.lines ?? own.fields.lines };
    factsOf.set(twinId, { ...twin, fields, subjects: union(twin.subjects, own.subjects) }).delete(id);
    joined.set(id, twinId);
  }
  return joined;
}
