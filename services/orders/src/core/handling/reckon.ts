import type { Instant } from '@sanad/contracts';
import { earliest } from '../instants';
import type { Findings } from '../findings';
import type { OrderSheet, Revision } from '../order-sheet';
import { dispatch, type Lanes } from './dispatch';
import type { Case } from './handling';
import { deadlinesOf, reviewHolds } from './holds';
import { type Messages, takeMessages } from './messages';
import { UNLOCATED, whyUnreleased } from './release-rule';
import { advanceRequest } from './requests';
import { withdrawOvertaken } from './reships';
import { followParcels } from './returns';
import { troublesOf } from './troubles';
import { withHandling } from './with-handling';

/** Far more than the longest chain: a stop ends a request, which lifts a hold, which lets a fulfillment go. */
const MAX_PASSES = 20;

export type Derived = Revision & { troubles: Findings };

export interface Reckoned {
  sheet: OrderSheet;
  derived: Derived;
  its: Case;
  /** `locate` asks backfill for its branch. */
  messages: Messages & { locate: boolean };
  /** When it must next be looked at, if nothing else happens. */
  dueAt: Instant | null;
}

function advance(its: Case, isPhysical: boolean, lanes: Lanes): void {
  const { handling, now } = its;
  const why = handling.released_at || !isPhysical ? undefined : whyUnreleased(its);
  if (why === null) handling.released_at = now;
  handling.sought_at = why === UNLOCATED ? (handling.sought_at ?? now) : null;
  if (handling.released_at && its.order.activity !== 'dormant')
    handling.called_shipped = its.order.activity !== 'open';
  followParcels(its);
  withdrawOvertaken(its);
  reviewHolds(its);
  dispatch(its, lanes);
  advanceRequest(its);
}

/** Takes an order's handling as far as it can go now. Each step may change the order that the next goes by. */
export function reckon(
  given: OrderSheet,
  facts: Omit<Case, 'order' | 'contact'>,
  lanes: Lanes,
  derive: (sheet: OrderSheet) => Derived,
): Reckoned {
  const { handling, parcels, now } = facts;
  const wasSought = handling.sought_at !== null;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const before = JSON.stringify(handling);
    const sheet = withHandling(given, parcels, handling);
    const derived = derive(sheet);
    const its = { ...facts, order: derived.snapshot, contact: derived.contact };
    advance(its, sheet.progress.physical, lanes);
    if (JSON.stringify(handling) !== before) continue;
    const messages = {
      ...takeMessages(its),
      locate: !wasSought && handling.sought_at !== null && facts.store.readable,
    };
    const deadlines = Object.values(deadlinesOf(its)).flat();
    return {
      sheet,
      derived: { ...derived, troubles: { ...derived.troubles, ...troublesOf(its) } },
      its,
      messages,
      dueAt: earliest(...deadlines.filter((deadline) => deadline > now)),
    };
  }
  throw new Error(`The handling of order ${given.terms.id} does not settle`);
}
