import type { Relocation } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { type Acknowledged, readAcknowledgements } from './acknowledgements.store';
import {
  evidenceOf,
  movedOf,
  recordOf,
  type RelocationEvidence,
  type RelocationIntent,
  type RelocationWrite,
} from './relocation';
import { allowedActions, type RelocationAction } from './relocation-actions';
import { relocationsOfOrders } from './relocations.store';

export interface RelocationView
  extends
    Relocation,
    Pick<RelocationIntent, 'request_digest' | 'expected_version' | 'drain_id'>,
    Pick<RelocationWrite, 'created_at' | 'sent_at' | 'reply'> {
  order_id: string;
  failed_question: number | null;
  source_snapshot_digest: string | null;
  destination_snapshot_digest: string | null;
  /** The earlier relocation of its order that it waits for. */
  waits_for: string | null;
  retried_by: string | null;
  compensated_by: string | null;
  evidence: Pick<
    RelocationEvidence,
    'baseline' | 'latest' | 'allocation_shows' | 'quantities_show' | 'clearly_unmoved'
  >;
  acknowledgements: Acknowledged[];
  /** The systems that have yet to acknowledge it. */
  missing: string[];
  next_actions: RelocationAction[];
}

type Sibling = RelocationWrite & { is_settled: boolean };

function viewOf(
  write: RelocationWrite,
  siblings: Sibling[],
  acknowledgements: Acknowledged[],
): RelocationView {
  const { id, subject, state, created_at, sent_at, reply, intent } = write;
  const { request_digest, expected_version, drain_id } = intent;
  const { failed_question, baseline, latest, allocation_shows, quantities_show, clearly_unmoved } =
    evidenceOf(write);
  const inTurn = siblings.find(({ is_settled }) => !is_settled)?.id ?? id;
  return {
    ...recordOf(write),
    order_id: subject,
    request_digest,
    expected_version,
    drain_id,
    created_at,
    sent_at,
    reply,
    failed_question,
    source_snapshot_digest: baseline?.stock?.source.digest ?? null,
    destination_snapshot_digest: baseline?.stock?.destination.digest ?? null,
    waits_for: state === 'prepared' && inTurn !== id ? inTurn : null,
    retried_by: siblings.find((other) => other.intent.retry_of === id)?.id ?? null,
    compensated_by:
      siblings.find((other) => other.intent.compensates === id && movedOf(other) !== false)?.id ?? null,
    evidence: { baseline, latest, allocation_shows, quantities_show, clearly_unmoved },
    acknowledgements,
    missing: acknowledgements.flatMap(({ system, acknowledged_at }) => (acknowledged_at ? [] : system)),
    next_actions: allowedActions(write, siblings),
  };
}

/** Loads what the views of these relocations need, and returns a function that builds each view. */
export async function loadViews(
  manager: EntityManager,
  storeId: string,
  commands: RelocationWrite[],
): Promise<(write: RelocationWrite) => RelocationView> {
  const orderIds = commands.map(({ subject }) => subject);
  const siblings = await relocationsOfOrders(manager, storeId, orderIds);
  const rows = await readAcknowledgements(manager, commands);
  return (write) =>
    viewOf(
      write,
      siblings.filter(({ subject }) => subject === write.subject),
      rows.flatMap(({ relocation_id, ...row }) => (relocation_id === write.id ? row : [])),
    );
}

export const showRelocation = async (
  manager: EntityManager,
  write: RelocationWrite,
): Promise<RelocationView> => (await loadViews(manager, write.store_id, [write]))(write);
