import type { Store } from '@sanad/contracts';
import type { Language, Translations } from '@sanad/http';
import type { ServiceClient } from '@sanad/service-clients';
import { canCall } from '../connection/access';
import { type StoreRow, toStore } from '../store/store.entity';
import type { Switch } from '../store/switches';
import { isActive, warningAbout, writeScopesFor } from './write-scopes';

export interface Preview {
  /** As it would be. */
  store: Store;
  effects: string[];
}

const PAUSE = {
  on: {
    en: 'No write would be sent to Salla. Changes would wait, and one that Salla has queued already would still be applied',
    ar: 'لن يُرسل أي تعديل إلى سلة. ستنتظر التعديلات، وما استلمته سلة من قبل سيُطبَّق',
  },
  off: { en: 'The writes that wait would be sent to Salla', ar: 'ستُرسل إلى سلة التعديلات المنتظرة' },
};

const RESUMED = {
  en: 'Refunds would be taken again. Writes and stock changes from before the restore would not be sent blindly, and would need a person',
  ar: 'ستُقبل طلبات الاسترداد من جديد. أما التعديلات وتغييرات المخزون السابقة للاستعادة فلن تُرسل تلقائيًا، وستحتاج إلى مراجعة',
};

const TEST_STORE = {
  on: {
    en: 'A simulated warehouse, provider or Salla could mark its orders as shipped or paid. Never do this for a real store',
    ar: 'سيتمكن مستودع أو مزوّد دفع أو سلة محاكاة من تسجيل طلباته كمشحونة أو مدفوعة. لا تفعل هذا لمتجر حقيقي',
  },
  off: {
    en: 'A simulated warehouse, provider or Salla would be refused',
    ar: 'سيُرفض أي مستودع أو مزوّد دفع أو سلة محاكاة',
  },
};

const STATUS = {
  on: {
    en: 'From now on, an order that a warehouse accepts or ships, or that is then delivered, would get that status in Salla',
    ar: 'من الآن ستتغير حالة الطلب في سلة عندما يقبله المستودع أو يشحنه، ثم عند توصيله',
  },
  off: { en: 'Statuses would no longer be written to Salla', ar: 'لن تُحدَّث حالات الطلبات في سلة بعد الآن' },
};

const OWNER = {
  salla: {
    en: "Sanad would follow Salla's quantities, and refuse reservations and movements of Salla's items",
    ar: 'سيتبع سند كميات سلة، وسيرفض حجز أصنافها وتحريكها',
  },
  ledger: {
    en: "The ledger would decide the stock. A change in Salla's dashboard would be reported, and not followed",
    ar: 'سيكون سجل سند مرجع المخزون. وأي تعديل في لوحة تحكم سلة سيُبلَّغ عنه ولن يُتبع',
  },
  unknown: { en: '', ar: '' },
};

const FULFILLMENT_OFF = {
  en: 'No more orders would go to a warehouse. Those that are there would be finished',
  ar: 'لن تُرسل طلبات جديدة إلى المستودعات، وسيكتمل ما وصلها',
};

const PICKUP_OFF = {
  en: 'Pickup and delivery times would no longer be sent to Salla',
  ar: 'لن تُرسل أوقات الاستلام والتوصيل إلى سلة بعد الآن',
};

const PUSH_OFF = {
  en: 'Stock changes would no longer be pushed to Salla',
  ar: 'لن تُرسل تغييرات المخزون إلى سلة بعد الآن',
};

const PUSH_IDLE = {
  en: 'The stock switch would push nothing while stock_owner is salla',
  ar: 'لن يُرسل شيء من المخزون ما دامت سلة هي مرجعه',
};

const pushes = (store: Store): boolean => isActive('stock', store);

/** What a change to a store would set in motion. The service that would act says what it would do. */
export async function previewOf(
  row: StoreRow,
  after: Store,
  services: ServiceClient,
  language: Language,
): Promise<Preview> {
  const before = toStore(row);
  const effects: Translations[] = [];
  if (after.stock_owner !== before.stock_owner) effects.push(OWNER[after.stock_owner]);
  if (after.writes_paused !== before.writes_paused) effects.push(after.writes_paused ? PAUSE.on : PAUSE.off);
  if (before.restored && !after.restored) effects.push(RESUMED);
  if (after.test_store !== before.test_store) effects.push(after.test_store ? TEST_STORE.on : TEST_STORE.off);

  const isFlipped = (name: Switch): boolean => after.automation?.[name] !== before.automation?.[name];
  const input = { store: after.id };
  if (isFlipped('fulfillment'))
    effects.push(
      ...(after.automation?.fulfillment
        ? await services.request('orders', 'GET /internal/stores/{store}/fulfillment-preview', input)
        : [FULFILLMENT_OFF]),
    );
  if (isFlipped('status')) effects.push(after.automation?.status ? STATUS.on : STATUS.off);
  if (isFlipped('pickup'))
    effects.push(
      ...(after.automation?.pickup
        ? await services.request('shipments', 'GET /internal/stores/{store}/pickup-preview', input)
        : [PICKUP_OFF]),
    );
  if (pushes(after) !== pushes(before))
    effects.push(
      ...(pushes(after)
        ? await services.request('inventory', 'GET /internal/stores/{store}/push-preview', input)
        : [PUSH_OFF]),
    );
  else if (after.automation?.stock && !before.automation?.stock) effects.push(PUSH_IDLE);
  const isStarting = (name: Switch): boolean => isActive(name, after) && !isActive(name, before);
  if (canCall(row)) effects.push(...writeScopesFor(isStarting, row).flatMap(warningAbout));
  return { store: after, effects: effects.map((words) => words[language]) };
}
