import type { Instant } from '@sanad/contracts';
import { isSameSetting } from '@sanad/http';
import type { Refusal } from '@sanad/refusals';
import type { Product } from '@sanad/salla';
import { isDeepStrictEqual } from 'node:util';
import { similarItemFinder } from './similar-items';

/** Past this, a label is cut: an index entry has a size limit. */
const MAX_SKU = 200;

export interface Item extends Omit<Product, 'id'> {
  item: string;
  /** Rises when its labels, its kind or its components change, whether a person or Salla changes them. */
  version: number;
  /** A person has said what kind it is, so Salla's report no longer counts. */
  kind_by_person: boolean;
  known_since: Instant;
  /** When Salla's quantities last showed it. Null if they never have. */
  listed_at: Instant | null;
}

export interface ItemCreated {
  /** Only in the reply to a request that added an item. */
  item_created?: true;
}

/** What one unit of an item moves. */
export interface Part {
  item: string;
  quantity: number;
  pooled: boolean;
}

/** What a bundle held until it was changed. An order that was reserved before then still takes that. */
export interface EarlierBundle extends Pick<Item, 'item' | 'components'> {
  replaced_at: Instant;
}

export type ItemSettings = Pick<Item, 'sku' | 'name' | 'kind' | 'components' | 'kind_by_person'>;

export const DEFAULT_ITEM: ItemSettings = {
  sku: null,
  name: null,
  kind: 'goods',
  components: [],
  kind_by_person: false,
};

const settingsOf = (item: Item): unknown[] =>
  (Object.keys(DEFAULT_ITEM) as (keyof ItemSettings)[]).map((field) => item[field]);

/** A product that was deleted in Salla must not make its successor's SKU ambiguous. */
export function currentAmong<T extends Pick<Item, 'listed_at'>>(items: T[], sweptAt: Instant | null): T[] {
  const current = items.filter(({ listed_at }) => listed_at === null || listed_at >= (sweptAt ?? ''));
  return current.length > 0 ? current : items;
}

/** The items that one transaction has loaded. */
export class Catalog {
  readonly changed = new Set<Item>();
  /** Changed items that are or were intangible. Orders keeps those out of warehouses. */
  readonly toPublish = new Set<Item>();
  readonly replacedBundles = new Map<string, EarlierBundle>();
  /** Something changed that may match a waiting order line. */
  hasChanges = false;
  private readonly items = new Map<string, Item>();

  constructor(private readonly now: Instant) {}

  take(stored: Item[]): void {
    for (const item of stored) if (!this.items.has(item.item)) this.items.set(item.item, item);
  }

  get(item: string): Item | undefined {
    return this.items.get(item);
  }

  /** What to call the item in a message. */
  nameOf(item: string): string {
    return this.items.get(item)?.name ?? item;
  }

  withSku(sku: string): Item[] {
    return [...this.items.values()].filter((item) => item.sku === sku);
  }

  /** Refuses an unknown id that resembles a known item's id or SKU. Call `loadSimilarItems` first. */
  refuseAsNew(id: string): Refusal | undefined {
    return this.items.has(id) ? undefined : similarItemFinder(this.items.values())(id);
  }

  /** Makes the item if it is new. */
  describe(id: string, facts: Partial<Omit<Item, 'item' | 'version' | 'known_since'>> = {}): Item {
    const before = this.items.get(id);
    const { kind, components, ...rest } = facts;
    const blank = { version: 1, ...DEFAULT_ITEM, pooled: false, known_since: this.now, listed_at: null };
    const item = { item: id, ...blank, ...before, ...rest };
    if (kind && (facts.kind_by_person !== undefined || !item.kind_by_person))
      Object.assign(item, { kind, components });
    item.sku &&= item.sku.slice(0, MAX_SKU).toWellFormed();
    if (before && isDeepStrictEqual(before, item)) return before;
    if (before && !isSameSetting(settingsOf(before), settingsOf(item))) item.version++;
    if (
      before?.kind === 'bundle' &&
      !isSameSetting(before.components, item.components) &&
      !this.replacedBundles.has(id)
    )
      this.replacedBundles.set(id, { item: id, replaced_at: this.now, components: before.components });
    const isChanged = !isDeepStrictEqual({ ...before, listed_at: item.listed_at }, item);
    const isPublished = isChanged && [before?.kind, item.kind].includes('intangible');
    this.hasChanges ||= isChanged;
    const kept = Object.assign(before ?? item, item);
    if (isPublished) this.toPublish.add(kept);
    this.items.set(id, kept);
    this.changed.add(kept);
    return kept;
  }

  /** An unknown item moves itself. Null for a bundle whose components are not all known goods or services. */
  partsOf(id: string): Part[] | null {
    const { kind = 'goods', components = [], pooled = false } = this.items.get(id) ?? {};
    if (kind !== 'bundle') return kind === 'goods' ? [{ item: id, quantity: 1, pooled }] : [];
    return this.partsIn(components);
  }

  partsIn(components: Item['components']): Part[] | null {
    const parts: Part[] = [];
    for (const { item, quantity } of components) {
      const component = this.items.get(item);
      if (!component || component.kind === 'bundle') return null;
      if (component.kind === 'goods') parts.push({ item, quantity, pooled: component.pooled });
    }
    return components.length > 0 ? parts : null;
  }
}
