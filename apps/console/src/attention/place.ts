import type { Discrepancy } from '@sanad/contracts/api';
import { balancePage } from '../parts/links';
import { storePage } from '../session/store';
import { t } from '../words/language';

type Place = [href: string, label: string];

const SETTINGS = t('Open the settings', 'افتح الإعدادات');
const HISTORY: Place = ['/backfills', t('Open the order history', 'افتح سجل الطلبات')];

const BY_KIND: Record<string, Place> = {
  cod_overdue: ['/cod?state=overdue', t('See the overdue cash', 'اعرض المبالغ المتأخرة')],
  stock_unmatched: ['/stock/unmatched', t('Map the lines', 'اربط البنود')],
  history_incomplete: HISTORY,
  records_missed: HISTORY,
  store_access: ['/settings', SETTINGS],
  store_silent: ['/settings', SETTINGS],
  missing_scope: ['/settings', SETTINGS],
  carrier_call_unread: ['/settings/carriers', SETTINGS],
};

const BY_SUBJECT: Record<string, Place> = {
  shipment: ['/shipments', t('Open the shipment', 'افتح الشحنة')],
  relocation: ['/relocations', t('Open the relocation', 'افتح عملية النقل')],
  count: ['/stock/counts', t('Open the count', 'افتح الجرد')],
  order: ['/orders', t('Open the order', 'افتح الطلب')],
};

/** The page that has a discrepancy's evidence, and the actions that settle it. */
export function placeOf({ store_id, kind, subject, owner }: Discrepancy, isOperator: boolean): Place | null {
  // A subject reads `name:id:name:id…`, except `stock:location:item`, whose item may itself have a colon.
  const parts = subject.split(':');
  const idOf = (name: string): string | undefined =>
    parts.find((_id, at) => at % 2 === 1 && parts[at - 1] === name);
  const letter = idOf('dead_letter');
  if (letter && isOperator)
    return [`/dead-letters/${owner}/${letter}`, t('Open the message', 'افتح الرسالة')];
  if (store_id === null) return null;
  const store = storePage(store_id);
  const [first, location = '', ...item] = parts;
  if (first === 'stock')
    return [balancePage(store, item.join(':'), location), t('Open the stock', 'افتح المخزون')];
  const general = BY_KIND[kind];
  if (general) return [store + general[0], general[1]];
  for (const [name, [list, label]] of Object.entries(BY_SUBJECT)) {
    const id = idOf(name);
    if (id) return [`${store}${list}/${id}`, label];
  }
  return null;
}
