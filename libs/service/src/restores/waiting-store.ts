import type { LostTime } from '@sanad/contracts';

/** A store that a restore has left waiting for a person. */
export interface WaitingStore {
  id: string;
  name: string;
  /** Set until its writes are resumed. */
  restored: LostTime | null;
  /** Set while the operator can still say that nothing was lost. */
  suspected: LostTime | null;
  /** Its keys and webhooks wait until its erasures and revocations have been repeated. */
  is_unconfirmed: boolean;
  refresh_paused: boolean;
}
