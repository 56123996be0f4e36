import type { CarrierTerms } from './carrier';
import type { ObservationType } from './observation';

export interface Preset extends Pick<CarrierTerms, 'known_as' | 'fields' | 'codes'> {
  rests_on: string;
  check?: CarrierTerms['check'];
}

const meaning = (type: ObservationType, codes: string): CarrierTerms['codes'] =>
  Object.fromEntries(codes.split(' ').map((code) => [code, type]));

/** None has a zone: that is the store's to declare. None has been tried on a live account. */
export const PRESETS: Record<string, Preset> = {
  aramex: {
    rests_on:
      "One integrator's table of update codes, and pasted tracking replies that confirm SH014 and the field names. Another SDK reads SH014 as delivered. That the number in /Date(…)/ is UTC is the convention, and is not confirmed for Aramex.",
    known_as: ['Aramex', 'ارامكس'],
    fields: { waybill: 'WaybillNumber', code: 'UpdateCode', time: 'UpdateDateTime' },
    codes: {
      ...meaning('picked_up', 'SH011 SH012'),
      ...meaning(
        'in_transit',
        'SH001 SH022 SH047 SH073 SH077 SH110 SH160 SH252 SH272 SH406 SH434 SH461 SH475 SH495',
      ),
      // At an office, a locker or a drop-off point, where the customer has yet to collect it.
      ...meaning('in_transit', 'SH164 SH499 SH532 SH533'),
      ...meaning('out_for_delivery', 'SH003 SH004'),
      // "Collected" and "picked up" in SH006, SH496 and SH534 are by the customer.
      ...meaning('delivered', 'SH005 SH006 SH234 SH496 SH534'),
      // SH154 is a partial delivery, which must not capture the whole of the cash.
      ...meaning('exception', 'SH033 SH154 SH157 SH280 SH498'),
      ...meaning('returning', 'SH069 SH407 SH474 SH559'),
      // Records, planned pickups, messages to the customer, and documents that were delivered without the parcel.
      ...meaning(
        'other',
        'SH014 SH203 SH278 SH299 SH308 SH312 SH313 SH249 SH270 SH271 SH369 SH034 SH236 SH247 SH408',
      ),
    },
  },
  smsa: {
    rests_on:
      "A third party's copy of SMSA's API manual. PU is not in its samples, and comes from two integrators. SMSA gives its full list at GET /api/track/statuslookup.",
    known_as: ['SMSA', 'سمسا'],
    // Its webhook sends no header but the content type.
    check: 'url',
    fields: { waybill: 'AWB', code: 'ScanType', time: 'ScanDateTime', zone: 'ScanTimeZone' },
    codes: {
      PU: 'picked_up',
      HOP: 'in_transit',
      AF: 'in_transit',
      OD: 'out_for_delivery',
      DL: 'delivered',
      DE: 'exception',
      // It concerns the customer's collection, and the manual does not say whether that is awaited or done.
      CC: 'other',
    },
  },
  dhl: {
    rests_on:
      "DHL Express's own code list and API specification. Its times are local to each scan, so ask for requestGMTOffsetPerEvent. SA, the shipment's acceptance, is taken only as a scan.",
    known_as: ['DHL', 'دي اتش ال'],
    fields: {
      scans: 'events',
      waybill: 'shipmentTrackingNumber',
      code: 'typeCode',
      date: 'date',
      time: 'time',
      zone: 'GMTOffset',
    },
    codes: {
      PU: 'picked_up',
      SA: 'in_transit',
      PL: 'in_transit',
      WC: 'out_for_delivery',
      OK: 'delivered',
      RT: 'returning',
    },
  },
};

/** Stored terms, with the codes that their preset has gained since they were saved. */
export const withPresetCodes = (terms: CarrierTerms): CarrierTerms => ({
  ...terms,
  codes: { ...PRESETS[terms.preset ?? '']?.codes, ...terms.codes },
});
