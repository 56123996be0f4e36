import {
  type DiscrepancyWithHistory,
  fill,
  type OrderStory,
  type ShippingStory,
  type StockStory,
} from '@sanad/extracts';
import type { Language, Words } from '@sanad/http';

/** What each service knows of an order. Null for one that did not answer. */
export interface Dossier {
  orders: OrderStory | null;
  inventory: StockStory | null;
  shipments: ShippingStory | null;
  reconciliation: DiscrepancyWithHistory[] | null;
}

export type Say = (words: Words, values?: Record<string, string | number | undefined>) => string;

export const speaking =
  (language: Language): Say =>
  (words, values = {}) =>
    fill(words[language], (name) => values[name]?.toString());
