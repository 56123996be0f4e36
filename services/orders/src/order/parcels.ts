import type { LineUnits, OrderLine, ShippingState } from '@sanad/contracts';
import type { ChannelOrder } from './channel-order';
import { earliest, latest } from './instants';
import type { Parcel } from './parcel';
import { linesToShip } from './shipping-needs';

/** A parcel's units by line, or null if Salla gives too little detail. A SKU is enough if only one line has it. */
function unitsIn(parcel: Parcel, lines: OrderLine[]): [id: string, units: number][] | null {
  const units = parcel.lines.flatMap(({ line_id, sku, quantity }): [string, number][] => {
    const bySku = lines.filter((line) => sku !== null && line.sku === sku);
    const line = lines.find(({ id }) => id === line_id) ?? (bySku.length === 1 ? bySku[0] : undefined);
    return line && quantity !== null ? [[line.id, quantity]] : [];
  });
  return units.length > 0 && units.length === parcel.lines.length ? units : null;
}

function contentsOf(parcels: Parcel[], lines: OrderLine[]) {
  const contents = parcels.map((parcel) => unitsIn(parcel, lines));
  const unitsGone = new Map<string, number>();
  for (const [id, units] of contents.flatMap((units) => units ?? []))
    unitsGone.set(id, (unitsGone.get(id) ?? 0) + units);
  const isCovered =
    lines.length > 0 &&
    linesToShip(lines).every(({ id, quantity }) => (unitsGone.get(id) ?? 0) >= (quantity ?? 1));
  return { unitsGone, isCovered, isVague: contents.includes(null) };
}

/** Once every unit has been delivered, a lost parcel or an unused label has been replaced. */
function stillCounting(outbound: Parcel[], lines: OrderLine[]): Parcel[] {
  const { isCovered } = contentsOf(
    outbound.filter(({ status }) => status === 'delivered'),
    lines,
  );
  return outbound.filter(({ status }) =>
    isCovered ? ['delivered', 'in_transit', 'out_for_delivery'].includes(status) : status !== 'cancelled',
  );
}

function shippingOf(parcels: Parcel[], isDelivered: boolean): ShippingState | null {
  const has = (...statuses: Parcel['status'][]): boolean =>
    parcels.some(({ status }) => statuses.includes(status));
  // A store that marks an order delivered by hand leaves its one parcel as it was.
  const isOneBehind =
    has('delivered') && has('label_created', 'in_transit', 'out_for_delivery', 'exception', 'returning');
  if (isDelivered && !isOneBehind) return 'delivered';
  if (has('exception', 'returning')) return 'exception';
  if (parcels.some(({ has_left }) => has_left)) return 'in_transit';
  return has('label_created') ? 'label_created' : null;
}

const outboundIn = (parcels: Parcel[]): Parcel[] =>
  parcels.filter(({ direction }) => direction === 'outbound');

/** The units in shipped parcels, as far as those list their contents. */
export function unitsGoneIn(parcels: Parcel[], lines: OrderLine[]): LineUnits[] {
  const gone = stillCounting(outboundIn(parcels), lines).filter(({ has_left }) => has_left);
  return [...contentsOf(gone, lines).unitsGone].map(([id, quantity]) => ({ id, quantity }));
}

/** Adds the parcels' evidence to what the channel knows. Return parcels and voided labels are ignored. */
export function withParcels(
  channelOrder: ChannelOrder,
  all: Parcel[] = [],
  lines = channelOrder.terms.lines,
): ChannelOrder {
  const outbound = outboundIn(all);
  const { progress, stock } = channelOrder;
  if (outbound.length === 0) return channelOrder;
  const parcels = stillCounting(outbound, lines);
  const gone = parcels.filter(({ has_left }) => has_left);
  const { unitsGone, isCovered, isVague } = contentsOf(gone, lines);
  const isAllGone = isCovered || (gone.length === parcels.length && isVague);
  const shipped = progress.proven.shipped || isAllGone;
  const delivered =
    progress.proven.delivered ||
    (isAllGone && parcels.every(({ status }) => status === 'delivered' || status === 'pending'));
  const leftAt = latest(
    ...gone.map(({ picked_up_at, pickup_bound }) => picked_up_at ?? pickup_bound?.no_later_than),
  );
  return {
    ...channelOrder,
    progress: {
      ...progress,
      proven: { ...progress.proven, shipped, delivered },
      hasLabel: progress.hasLabel && parcels.length > 0,
      cash: {
        parcels: parcels.filter(({ status }) => status !== 'pending'),
        hasDeliveredParcel: parcels.some(({ status }) => status === 'delivered'),
      },
      carriage: {
        shipping: shippingOf(parcels, delivered),
        unitsGone,
        goneFrom: gone.map(({ branch_id }) => branch_id),
        deliveredAt: latest(...gone.map(({ delivered_at }) => delivered_at)),
      },
    },
    // Stock moves at the time of shipping. Until the whole order has shipped, that is recorded as its last change.
    stock:
      stock &&
      (isAllGone
        ? { ...stock, endedAt: earliest(leftAt, stock.endedAt) }
        : { ...stock, changedAt: latest(leftAt, stock.changedAt) }),
  };
}
