import {
  type DiscrepancyWithHistory,
  fill,
  type OrderTimelineData,
  type ShippingTimelineData,
  type StockTimelineData,
} from '@sanad/extracts';
import type { Language, Translations } from '@sanad/http';

/** What each service knows of an order. Null for one that did not answer. */
export interface OrderDetails {
  orders: OrderTimelineData | null;
  inventory: StockTimelineData | null;
  shipments: ShippingTimelineData | null;
  reconciliation: DiscrepancyWithHistory[] | null;
}

export type Translate = (words: Translations, values?: Record<string, string | number | undefined>) => string;

export const translatorFor =
  (language: Language): Translate =>
  (words, values = {}) =>
    fill(words[language], (name) => values[name]?.toString());
