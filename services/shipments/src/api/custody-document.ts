import type { Instant } from '@sanad/contracts';
import { wallClockAt } from '@sanad/time';
import escapeHtml from 'escape-html';
import type { EvidenceView } from './evidence-view';

type Cell = string | number | null;

const STYLE = `body{font:14px/1.5 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em}
table{border-collapse:collapse;width:100%}td,th{border:1px solid #bbb;padding:.3em .5em;text-align:start;vertical-align:top}
td{overflow-wrap:anywhere}h1,h2{display:flex;justify-content:space-between}h2{font-size:1.1em;margin-top:1.6em}tr{break-inside:avoid}`;

const BASES: Record<string, [string, string]> = {
  first_scan: ["its first scan in the carrier's network", 'أول مسح لها في شبكة الناقل'],
  salla_history: ["the status in Salla's history", 'الحالة في سجل سلة'],
};

/** Everything that a source wrote is text, whatever its direction. */
const text = (cell: Cell): string => `<bdi>${escapeHtml(String(cell ?? '–'))}</bdi>`;
const arabic = (html: string): string => `<span lang="ar" dir="rtl">${html}</span>`;
const row = (tag: string, cells: Cell[]): string =>
  `<tr>${cells.map((cell) => `<${tag}>${text(cell)}</${tag}>`).join('')}</tr>`;

function section(english: string, inArabic: string, header: string[], rows: Cell[][]): string {
  if (rows.length === 0) return '';
  const head = header.length > 0 ? row('th', header) : '';
  return `<h2>${english} ${arabic(inArabic)}</h2><table>${head}${rows.map((cells) => row('td', cells)).join('\n')}</table>`;
}

function finding(
  { picked_up_at, pickup_source, pickup_bound }: EvidenceView['shipment'],
  local: (at: Instant) => Cell,
): string[] {
  if (picked_up_at) {
    const [at, source] = [text(local(picked_up_at)), text(pickup_source)];
    return [
      `The carrier took this parcel at <b>${at}</b>. Source: ${source}.`,
      `استلم الناقل هذه الشحنة في <b>${at}</b>. المصدر: ${source}.`,
    ];
  }
  if (!pickup_bound)
    return [
      'There is no evidence of when the carrier took this parcel.',
      'لا يوجد دليل على وقت استلام الناقل لهذه الشحنة.',
    ];
  const [at, [basis = '', inArabic = ''] = []] = [
    text(local(pickup_bound.no_later_than)),
    BASES[pickup_bound.basis],
  ];
  return [
    `Nobody recorded the pickup. By ${basis}, it was <b>no later than ${at}</b>. That is a bound, and not a pickup time.`,
    `لم يسجّل أحد الاستلام. بحسب ${inArabic}، فقد تم <b>في موعد أقصاه ${at}</b>. هذا حد أقصى وليس وقت الاستلام.`,
  ];
}

/** One page with nothing outside it, in English and Arabic. */
export function custodyDocument(
  { store, shipment, observations, reviews, salla_history }: EvidenceView,
  now: Instant,
): string {
  const local = (at: Instant | null): Cell => at && Object.values(wallClockAt(at, store.timezone)).join(' ');
  const numbers = new Map(observations.map(({ id }, at) => [id, `#${at + 1}`]));
  const numberOf = (id: string): string => numbers.get(id) ?? 'one of another parcel';
  const [english = '', inArabic = ''] = finding(shipment, local);
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Custody evidence: shipment ${escapeHtml(shipment.id)}</title><style>${STYLE}</style>
<h1>Custody evidence ${arabic('دليل العهدة')}</h1>
<p>${english}</p><p lang="ar" dir="rtl">${inArabic}</p>
${section(
  'Shipment',
  'الشحنة',
  [],
  [
    ['Carrier', shipment.carrier_name ?? shipment.carrier_id],
    ['Waybill', shipment.shipping_number],
    ['Tracking number', shipment.tracking_number],
    ['In Salla', `shipment ${shipment.id}, order ${shipment.order_id}, store ${store.id}`],
    ['Direction and status', `${shipment.direction}, ${shipment.status}`],
    ['Created', local(shipment.created_at)],
    ['Ready', local(shipment.ready_at)],
    ['Picked up', local(shipment.picked_up_at)],
    ['Delivered', local(shipment.delivered_at)],
  ],
)}
${section(
  'Observations',
  'الملاحظات',
  ['#', 'What', 'When', 'As sent', 'Source', 'Received', 'Verdict'],
  observations.map((observation) => [
    numberOf(observation.id),
    observation.means === observation.type
      ? observation.type
      : `${observation.means ?? 'unknown'} (${observation.type})`,
    local(observation.occurred_at),
    [observation.time_as_sent, observation.timezone].filter(Boolean).join(', '),
    [observation.source, observation.carrier, observation.actor].filter(Boolean).join(', '),
    local(observation.received_at),
    [observation.stands ? 'stands' : observation.state, observation.reason].filter(Boolean).join(': '),
  ]),
)}
${section(
  'Conflicts',
  'التعارضات',
  ['About', 'Between', 'Settled by'],
  shipment.conflicts.map(({ about, observations: pair, rule }) => [
    about,
    pair.map(({ id }) => numberOf(id)).join(' and '),
    rule,
  ]),
)}
${section(
  'Corrections and reviews',
  'التصحيحات والمراجعات',
  ['#', 'What', 'By', 'When', 'Why', 'Time before'],
  [
    ...observations.flatMap(({ id, correction, actor, received_at }) =>
      correction
        ? [
            [
              numberOf(id),
              'correction',
              actor,
              local(received_at),
              correction.reason,
              local(correction.previous),
            ],
          ]
        : [],
    ),
    ...reviews.map((review) => [
      numberOf(review.observation_id),
      review.verdict,
      review.actor,
      local(review.reviewed_at),
      review.reason,
      local(review.previous),
    ]),
  ],
)}
${section(
  "Salla's history, which only bounds what happened",
  'سجل سلة',
  ['Status', 'First recorded'],
  salla_history.map(({ status, at }) => [status, local(at)]),
)}
${section(
  'Provenance',
  'الإثبات',
  ['#', "Source's event id", 'Verified by', 'SHA-256 of the payload, which is kept'],
  observations.map((observation) => [
    numberOf(observation.id),
    observation.source_event_id,
    observation.verification,
    observation.payload_hash,
  ]),
)}
<p>Made by Sanad at ${text(local(now))}.</p></html>
`;
}
