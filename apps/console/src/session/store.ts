import type { StoreView } from '@sanad/contracts/api';
import { createContext, use } from 'react';
import type { Choice } from '../words/terms';

/** Null until there is a store. */
export const CurrentStore = createContext<StoreView | null>(null);

export const storePage = (storeId: string): string => `/stores/${encodeURIComponent(storeId)}`;

interface StoreContext {
  store: StoreView;
  /** The path parameters of the store's API routes. */
  path: { store: string };
  /** The address that the store's pages start with. */
  page: string;
  branchName: (id: string | null) => string;
  branches: Choice[];
}

export function useStore(): StoreContext {
  const store = use(CurrentStore);
  if (!store) throw new Error('This page is only for a store');
  const branches = (store.locations ?? []).map(({ id, name }) => ({ value: id, label: name ?? id }));
  const branchName = (id: string | null): string =>
    branches.find(({ value }) => value === id)?.label ?? id ?? '—';
  return { store, path: { store: store.id }, page: storePage(store.id), branchName, branches };
}

export const useTimeZone = (): string => use(CurrentStore)?.timezone ?? 'Asia/Riyadh';
