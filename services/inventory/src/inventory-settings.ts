export const INVENTORY_SETTINGS = Symbol('inventory settings');

export interface InventorySettings {
  /** The rest between two reads of a store's quantities. */
  stockSweepMs: number;
  /** How long Salla may take to apply a push. */
  pushDeadlineMs: number;
  leaseMs: number;
}

/** The rest while a push waits for its evidence. */
export const evidenceRestMs = ({ stockSweepMs }: InventorySettings): number => stockSweepMs / 15;
