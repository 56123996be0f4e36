export const BACKFILL_SETTINGS = Symbol('backfill settings');

export interface BackfillSettings {
  /** How long Salla keeps a list's pages. A pass must end within it, and a page can be this old. */
  pageCacheMs: number;
  sweepMs: number;
  leaseMs: number;
}

/** A list may not show what happened this recently: its cache, and a third as much for clocks that differ. */
export const listLagMs = ({ pageCacheMs }: BackfillSettings): number => (pageCacheMs * 4) / 3;
