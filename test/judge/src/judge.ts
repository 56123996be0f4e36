import { theUnfinishedIsInTheQueue } from './attention';
import { ledgersBalance, moneyBalances, nothingIsOversold } from './books';
import { broken, type Complaint, type Complaints } from './complaint';
import type { Diary } from './diary';
import { eventsRebuildIt } from './events';
import { requestsAreKept, webhooksAreKept } from './inputs';
import { ordersEqualSallas, ordersNeverGoBack } from './orders';
import type { PublicApi } from './public-api';
import type { PublicEvent } from './shapes';
import { type CollectedEvidence, collectEvidence } from './testimony';
import {
  pickupsAreAccountedFor,
  pushesGoOnce,
  refundsGoOnce,
  relocationsGoOnce,
  tokensGoOnce,
} from './writes';

const CHECKS: ((diary: Diary, reported: CollectedEvidence) => Complaints)[] = [
  webhooksAreKept,
  requestsAreKept,
  ordersEqualSallas,
  ordersNeverGoBack,
  refundsGoOnce,
  relocationsGoOnce,
  pickupsAreAccountedFor,
  pushesGoOnce,
  tokensGoOnce,
  nothingIsOversold,
  ledgersBalance,
  moneyBalances,
  theUnfinishedIsInTheQueue,
];

export interface Party {
  diary: Diary;
  /** With the store's own key. */
  api: PublicApi;
}

export interface Verdict {
  complaints: (Complaint & { storeId: string; check: string })[];
  /** How each refund, relocation, pickup and push has ended, and the kind of each open discrepancy. */
  outcomes: string[];
}

async function trespasses(
  { diary, api }: Party,
  others: Party[],
  reported: CollectedEvidence,
): Promise<Complaint[]> {
  const found = [...reported.feed, ...reported.discrepancies]
    .filter(({ store_id }) => store_id !== diary.truth.id)
    .map(({ store_id }) => broken(`It is shown a record of store ${String(store_id)}`));
  for (const { diary: theirs } of others) {
    const paths = [
      ...['orders', 'stock', 'events'].map((list) => `${theirs.truth.id}/${list}`),
      ...(['order', 'refund', 'relocation', 'reservation', 'return'] as const).flatMap((kind) =>
        theirs
          .all(kind)
          .slice(0, 1)
          .map(({ id }) => `${diary.truth.id}/${kind}s/${id}`),
      ),
    ];
    for (const path of paths) {
      const reply = await api.fetch(`/v1/stores/${path}`);
      await reply.arrayBuffer();
      if (reply.status !== 404)
        found.push({ text: `Its key gets ${reply.status} for ${path}`, isFinal: reply.ok });
    }
  }
  return found;
}

/** `topics` holds the records of the public topics, where the bus is Kafka. */
export async function judge(parties: Party[], topics: PublicEvent[] | undefined): Promise<Verdict> {
  const verdict: Verdict = { complaints: [], outcomes: [] };
  for (const party of parties) {
    const { diary, api } = party;
    const storeId = diary.truth.id;
    const reported = await collectEvidence(api, diary);
    const note = (check: string, complaints: Iterable<Complaint>): void => {
      for (const complaint of complaints) verdict.complaints.push({ ...complaint, storeId, check });
    };
    for (const check of CHECKS) note(check.name, check(diary, reported));
    note('theFeedRebuildsIt', eventsRebuildIt(reported.feed, false, reported));
    const records = topics?.filter(({ store_id }) => store_id === storeId);
    if (records) note('theTopicsRebuildIt', eventsRebuildIt(records, true, reported));
    const others = parties.filter((other) => other !== party);
    note('storesAreApart', await trespasses(party, others, reported));

    verdict.outcomes.push(
      ...reported.refunds.map(({ state }) => `refund ${state}`),
      ...reported.relocations.map(({ state }) => `relocation ${state}`),
      ...reported.pushes.map(({ state }) => `push ${state}`),
      ...reported.shipments.flatMap(({ pickup_sync: { state } }) =>
        state === 'none' ? [] : `pickup ${state}`,
      ),
      ...reported.discrepancies.map(({ kind }) => `queue ${kind}`),
    );
  }
  return verdict;
}
