import type { ObservedStatus, Stage } from '@sanad/contracts';
import type { Payload } from './payload';

/** Salla's standard statuses, from the first to the furthest along. Their ids are the same in every store. */
export const STANDARD: { stage: Stage; id?: string; name?: string }[] = [
  { stage: 'payment_pending', id: '1473353380', name: 'بإنتظار الدفع' },
  { stage: 'under_review', id: '566146469', name: 'بإنتظار المراجعة' },
  { stage: 'in_progress', id: '1939592358', name: 'قيد التنفيذ' },
  { stage: 'completed', id: '1298199463', name: 'تم التنفيذ' },
  { stage: 'shipped', id: '814202285', name: 'تم الشحن' },
  { stage: 'delivering', id: '349994915', name: 'جاري التوصيل' },
  { stage: 'delivered', id: '1723506348', name: 'تم التوصيل' },
  { stage: 'restoring', id: '1548352431', name: 'قيد الإسترجاع' },
  { stage: 'restored', id: '989286562', name: 'مسترجع' },
  { stage: 'canceled', id: '525144736', name: 'ملغي' },
  { stage: 'deleted' },
];

export const STAGES = STANDARD.map(({ stage }) => stage);

/** Higher is further along; -1 for none. */
export const progressOf = (stage: Stage | null): number =>
  STANDARD.findIndex((known) => known.stage === stage);

function standardOf(status: Payload): Stage | undefined {
  const word = (status.isObject ? status.at('slug') : status)
    .text()
    ?.toLowerCase()
    .replace('cancelled', 'canceled');
  const id = status.at('id').id();
  const name = (status.isObject ? status.at('name') : status).text();
  return (
    STANDARD.find((known) => known.stage === word) ??
    STANDARD.find((known) => known.id === id) ??
    STANDARD.find((known) => known.name === name)
  )?.stage;
}

/** A store's own status counts as the standard one that it renames or sits under. */
export function readStatus(
  status: Payload,
  custom: Payload,
): { stage: Stage | null; status: ObservedStatus | null } {
  if (status.isEmpty) return { stage: null, status: null };
  const stage =
    standardOf(status) ?? standardOf(status.at('original')) ?? standardOf(status.at('parent')) ?? null;
  return {
    stage,
    status: {
      slug: status.at('slug').text() ?? stage,
      name: (status.isObject ? status.at('name') : status).text(),
      custom_id: custom.at('id').id(),
      custom_name: custom.at('name').text(),
      known: stage !== null,
    },
  };
}
