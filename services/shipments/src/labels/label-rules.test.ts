import { DEFAULT_POLICY } from '../model/policy';
import { planLabel } from './label-rules';

const packed = { is_whole_order: true, location: '5', lines: [], tracking_number: null, collect: null };

/** An order that is packed again after its first parcel, with shipment 7, was voided. */
function planSecondParcel({ inRead, inSanad, isVoidOpen }) {
  const claim = {
    shipment_id: '7',
    is_ours: true,
    misfit: null,
    voiding: { is_open: isVoidOpen, trouble: null },
  };
  const first = { id: 'first', order_id: '1', fate: 'void', packed, claims: [claim] };
  const parcel = { id: 'second', order_id: '1', fate: 'ready', packed, claims: [] };
  const shipments = [{ id: '7', snapshot: { salla_status: inSanad }, facts: { subjects: ['id:7'] } }];
  const labels = [
    { sighting: { id: '7', status: inRead, is_return: false, tracking_number: 'WB7', lines: null } },
  ];
  return planLabel(
    { parcel, contact: {}, order: { parcels: [first, parcel], shipments }, labels },
    DEFAULT_POLICY,
    'marker',
  );
}

it.each([
  ['waits while the first label is being cancelled', 'created', 'created', true, 'waitsFor'],
  ['reads again if the first label was cancelled after its read', 'created', 'cancelled', false, 'waitsFor'],
  ['asks for a label once its own read shows the cancellation', 'cancelled', 'cancelled', false, 'call'],
  ['refuses if Salla would not cancel the first label', 'created', 'created', false, 'refused'],
])('%s', (_name, inRead, inSanad, isVoidOpen, plan) => {
  expect(Object.keys(planSecondParcel({ inRead, inSanad, isVoidOpen }))).toEqual([plan]);
});
