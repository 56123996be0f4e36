import type { Location } from '@sanad/contracts';
import type { Payload } from './payload';

export interface StoreInfo {
  id: string | null;
  name: string | null;
}

export interface Subscription {
  id: string | null;
  name: string | null;
  event: string | null;
  url: string | null;
  /** It sends only some of the events. */
  hasRule: boolean;
  /** `none` if it is unsigned. Null if the reply does not say: Salla documents it only for an update. */
  strategy: string | null;
}

export interface StoreStatus {
  id: string;
  slug: string | null;
  name: string | null;
  custom: boolean;
}

export const readStoreInfo = (store: Payload): StoreInfo => ({
  id: store.at('id').id(),
  name: store.at('name').text(),
});

export const readBranch = (branch: Payload): Location => ({
  id: branch.at('id').requiredId(),
  name: branch.at('name').text(),
  type: branch.at('type').text(),
  active: branch.at('status').text() !== 'inactive',
  is_default: branch.at('is_default').flag() ?? false,
  takes_cod: branch.at('is_cod_available').flag(),
  holds_stock: branch.at('is_stock').flag(),
  ships: branch.at('shippable').flag(),
  outside_salla: false,
  city: branch.at('city').at('name').text(),
  city_en: branch.at('city').at('name_en').text(),
});

/** Its headers and its secret are left unread, so that no secret can reach a log or a reply. */
export const readSubscription = (subscription: Payload): Subscription => ({
  id: subscription.at('id').id(),
  name: subscription.at('name').text(),
  event: subscription.at('event').text(),
  url: subscription.at('url').text(),
  hasRule: !subscription.at('rule').isEmpty,
  strategy: subscription.keys().includes('security')
    ? (subscription.at('security').at('strategy').text()?.toLowerCase() ?? 'none')
    : null,
});

export const readStoreStatus = (status: Payload): StoreStatus => ({
  id: status.at('id').requiredId(),
  slug: status.at('slug').text(),
  name: status.at('name').text(),
  custom: status.at('type').text() === 'custom',
});
