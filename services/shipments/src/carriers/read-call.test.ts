import { sized } from '@sanad/testing';
import { mangledJson, nastyText } from '@sanad/testing/mangle';
import { readDeclaredTime } from '@sanad/time';
import fc from 'fast-check';
import { carries, typeOf } from '../model/carrier';
import { PRESETS } from '../model/presets';
import { readCall } from './read-call';

function read(preset, payload, timezone = null) {
  const terms = { ...PRESETS[preset], timezone };
  const { statements, fault } = readCall(
    Buffer.from(typeof payload === 'string' ? payload : JSON.stringify(payload)),
    terms,
  );
  const lines = statements.map(({ subject, type, time, timezone: zone }) => {
    const { instant, doubt } = readDeclaredTime(time, zone);
    return `${subject} ${typeOf({ type, verification: 'signature' }, terms)} ${instant?.slice(5, 16) ?? doubt}`;
  });
  return fault ? [...lines, fault] : lines;
}

it("reads Aramex's tracking results, and adds no offset to a time that is UTC already", () => {
  const update = (UpdateCode, UpdateDateTime) => ({ WaybillNumber: 44261925190, UpdateCode, UpdateDateTime });
  const Value = [
    update('SH012', '/Date(1769857680000+0300)/'),
    update('SH014', '2026-01-31T09:00:00'),
    update('SH999', ''),
  ];
  expect(read('aramex', { TrackingResults: [{ Key: '44261925190', Value }] }, 'Asia/Dubai')).toEqual([
    'waybill:44261925190 picked_up 01-31T11:08',
    'waybill:44261925190 other 01-31T05:00',
    'waybill:44261925190 null unreadable',
  ]);
});

it.each([
  ['aramex', 'delivered', 'SH005 SH006 SH234 SH496 SH534'],
  ['aramex', 'returning', 'SH069 SH407 SH474 SH559'],
  ['aramex', 'in_transit', 'SH001 SH022 SH047'],
  ['aramex', 'exception', 'SH033 SH154 SH280'],
  ['aramex', 'other', 'SH014 SH203 SH236 SH299 SH308'],
  ['smsa', 'in_transit', 'AF HOP'],
  ['smsa', 'out_for_delivery', 'OD'],
  ['smsa', 'delivered', 'DL'],
  ['smsa', 'picked_up', 'PU'],
  ['dhl', 'picked_up', 'PU'],
  ['dhl', 'delivered', 'OK'],
])("takes %s's codes for %s: %s", (preset, meaning, codes) => {
  const meaningOf = (type) => typeOf({ type, verification: 'signature' }, PRESETS[preset]);
  expect(codes.split(' ').filter((code) => meaningOf(code) !== meaning)).toEqual([]);
});

it("reads SMSA's scans in their own zone, and takes no bad zone for the declared one", () => {
  const scan = (ScanType, ScanTimeZone) => ({ ScanType, ScanDateTime: '2026-01-31T14:08:00', ScanTimeZone });
  const parcels = [
    { AWB: '0290-1', Scans: [scan('DL', '+04:00'), scan('pu', '')] },
    { AWB: '2902', Scans: [scan('HOP', 'AST')] },
  ];
  expect(read('smsa', parcels, 'Asia/Riyadh')).toEqual([
    'waybill:2901 delivered 01-31T10:08',
    'waybill:2901 picked_up 01-31T11:08',
    'waybill:2902 in_transit no_zone',
  ]);
});

it("reads DHL's events, and no other object that has a typeCode", () => {
  const events = [
    { typeCode: 'PU', date: '2026-01-31', time: '14:08:00', GMTOffset: '+03:00' },
    { typeCode: 'PL', date: '2026-01-31' },
  ];
  const shipment = { shipmentTrackingNumber: '1234567890', shipperReferences: [{ typeCode: 'PU' }], events };
  expect(read('dhl', { shipments: [shipment] })).toEqual([
    'waybill:1234567890 picked_up 01-31T11:08',
    'waybill:1234567890 in_transit unreadable',
  ]);
});

it.each([
  ['AWB=1&name=Somebody', /^The body is not JSON/],
  ['['.repeat(100), /nests deeper than 64/],
  [{ AWB: '1', Status: 'PU' }, /^Nothing in it has ScanType$/],
  [{ Scans: [{ ScanType: 'PU' }] }, /^1 of its 1 scans have no AWB$/],
  [{ AWB: '1', Scans: Array(5_001).fill({ ScanType: 'PU' }) }, /over 5000 scans/],
])('says why a payload cannot be read (%#)', (payload, fault) => {
  expect(read('smsa', payload)).toEqual([expect.stringMatching(fault)]);
});

it('knows a carrier by its id, or by whole words of its name in either spelling', () => {
  const carriesFor = (terms, carrier_name, carrier_id = '1') => carries(terms, { carrier_id, carrier_name });
  expect([
    carriesFor(PRESETS.aramex, 'أرامكس'),
    carriesFor(PRESETS.dhl, 'DHL Express'),
    carriesFor({ known_as: ['55'] }, null, '55'),
    carriesFor({ known_as: ['UPS'] }, 'Pickups Ltd'),
    carriesFor(PRESETS.smsa, null),
  ]).toEqual([true, true, true, false, false]);
  expect(
    ['constructor', '__proto__', 'PICKED_UP'].map((type) =>
      typeOf({ type, verification: 'token' }, PRESETS.smsa),
    ),
  ).toEqual([null, null, null]);
});

it('gives storable text or a fault, whatever the payload and the field paths', () => {
  const Scans = [{ ScanType: 'PU', ScanDateTime: '2026-01-31T14:08:00', ScanTimeZone: '+03:00' }];
  const path = fc.oneof(nastyText, fc.constantFrom('Scans', 'Scans.0', 'AWB', 'length', 'toString'));
  const changed = fc.dictionary(fc.constantFrom(...Object.keys(PRESETS.smsa.fields)), path, { maxKeys: 1 });
  const property = fc.property(
    mangledJson([JSON.stringify([{ AWB: '2901', Scans }])]),
    changed,
    (body, paths) => {
      const terms = { ...PRESETS.smsa, fields: { ...PRESETS.smsa.fields, ...paths }, timezone: null };
      const { statements, fault } = readCall(Buffer.from(body), terms);
      expect(statements.length > 0 || fault).toBeTruthy();
      expect(JSON.stringify(statements)).not.toMatch(/(?<!\\)\\u(0000|d[89a-f])/);
      for (const statement of statements) {
        expect(typeof (typeOf({ ...statement, verification: 'signature' }, terms) ?? '')).toBe('string');
        readDeclaredTime(statement.time, statement.timezone);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: sized(2_000, 100_000) });
});
