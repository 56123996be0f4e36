import type { Store } from '@sanad/contracts';
import type { Translations } from '@sanad/http';
import type { StoreRow } from '../store/store.entity';
import { type Switch, SWITCHES } from '../store/switches';

/** Salla issues a label through its shipments, or through an action on the order. */
const WRITE_SCOPES: Record<Switch, string[]> = {
  fulfillment: ['shipping.read_write', 'orders.read_write'],
  status: ['orders.read_write'],
  pickup: ['shipping.read_write'],
  stock: ['products.read_write'],
};

export interface WriteScope {
  scope: string;
  switches: Switch[];
  /** Null if Salla has neither listed the token's scopes nor refused a write. No read can tell. */
  granted: boolean | null;
}

export const isActive = (name: Switch, { automation, stock_owner }: Store): boolean =>
  automation?.[name] === true && (name !== 'stock' || stock_owner === 'ledger');

/** The scopes that the switches for which `isOn` is true need, and whether the store's app has each. */
export function writeScopesFor(isOn: (name: Switch) => boolean, store: StoreRow): WriteScope[] {
  const switches = SWITCHES.filter(isOn);
  const refused = Object.values(store.missing_scopes).map(({ scope }) => scope);
  return [...new Set(switches.flatMap((name) => WRITE_SCOPES[name]))].map((scope) => ({
    scope,
    switches: switches.filter((name) => WRITE_SCOPES[name].includes(scope)),
    granted: refused.includes(scope) ? false : (store.granted_scopes?.includes(scope) ?? null),
  }));
}

export function warningAbout({ scope, granted }: WriteScope): Translations[] {
  if (granted) return [];
  return [
    granted === false
      ? {
          en: `The app lacks the scope ${scope}, so Salla would refuse the writes that need it. Add it in Salla's partners' portal, and have the merchant approve it`,
          ar: `ينقص التطبيقَ نطاقُ الصلاحية ${scope}، فسترفض سلة التعديلات التي تحتاجه. أضفه في بوابة شركاء سلة، واطلب من التاجر الموافقة عليه`,
        }
      : {
          en: `Sanad cannot tell whether the app has the scope ${scope}, which these writes need. Check it in Salla's partners' portal`,
          ar: `لا يستطيع سند التحقق من أن للتطبيق نطاق الصلاحية ${scope} الذي تحتاجه هذه التعديلات. تحقق منه في بوابة شركاء سلة`,
        },
  ];
}
