import type { CarrierTerms } from './carrier';

export interface Preset extends Pick<CarrierTerms, 'known_as' | 'fields' | 'codes'> {
  rests_on: string;
}

/** None has a zone: that is the store's to declare. None has been tried on a live account. */
export const PRESETS: Record<string, Preset> = {
  aramex: {
    rests_on:
      "One integrator's table of update codes, and pasted tracking replies that confirm SH014 and the field names. Another SDK reads SH014 as delivered. That the number in /Date(…)/ is UTC is the convention, and is not confirmed for Aramex.",
    known_as: ['Aramex', 'ارامكس'],
    fields: { waybill: 'WaybillNumber', code: 'UpdateCode', time: 'UpdateDateTime' },
    codes: {
      SH011: 'picked_up',
      SH012: 'picked_up',
      SH047: 'in_transit',
      SH003: 'out_for_delivery',
      SH005: 'delivered',
      SH069: 'returning',
      // The record was created.
      SH014: 'other',
      // "Collected" here is by the customer.
      SH006: 'delivered',
      SH496: 'delivered',
    },
  },
  smsa: {
    rests_on:
      "A third party's copy of SMSA's API manual. PU is not in its samples, and comes from two integrators. SMSA gives its full list at GET /api/track/statuslookup.",
    known_as: ['SMSA', 'سمسا'],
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
