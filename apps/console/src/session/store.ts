import type { StoreView } from '@sanad/stores';
import { createContext, use } from 'react';
import type { Choice } from '../words/terms';

/** Null until there is a store. */
export const CurrentStore = createContext<StoreView | null>(null);

/** Pages and the API's routes have the same paths. */
export const pathOf = (storeId: string): string => `/stores/${encodeURIComponent(storeId)}`;

interface StorePlace {
  store: StoreView;
  path: string;
  branchName: (id: string | null) => string;
  branches: Choice[];
}

export function useStore(): StorePlace {
  const store = use(CurrentStore);
  if (!store) throw new Error('This page is only for a store');
  const branches = (store.locations ?? []).map(({ id, name }) => ({ value: id, label: name ?? id }));
  const branchName = (id: string | null): string =>
    branches.find(({ value }) => value === id)?.label ?? id ?? '—';
  return { store, path: pathOf(store.id), branchName, branches };
}

export const useTimeZone = (): string => use(CurrentStore)?.timezone ?? 'Asia/Riyadh';
