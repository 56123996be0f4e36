import type { Caller } from '@sanad/access';
import { Problem } from '@sanad/http';
import { onBehalfOf, type ServiceClient } from '@sanad/service-clients';
import { messageOf } from '@sanad/telemetry';
import type { DataSource } from 'typeorm';
import type { FixRequest } from '../kinds/kind';
import { fillFor } from '../kinds/kinds';
import { compareAgainSoon } from '../marks/marks.store';
import { claimForFix, markFixed } from './discrepancies.store';
import { type DiscrepancyRow, SELF } from './discrepancy';
import { addHistory } from './record-findings.store';

export const NO_REASON = 'The proposed fix of a discrepancy';

export interface FixAuthor {
  caller: Caller;
  actor: string;
  reason: string;
}

/** Sends a fix's request to its service. If two people apply the same fix, only one sends it, and the other gets false. */
export async function sendFixRequest(
  database: DataSource,
  services: ServiceClient,
  { row, request, orderVersion }: { row: DiscrepancyRow; request: FixRequest; orderVersion?: number },
  { caller, actor, reason }: FixAuthor,
): Promise<boolean> {
  if (!(await claimForFix(database.manager, row))) return false;
  const filled = (template: string): string => fillFor(row, template, { actor, reason });
  const fields = Object.entries(request.body ?? {}).map(([name, value]) => [name, filled(value)] as const);
  const body = { ...Object.fromEntries(fields), expected_version: orderVersion };
  const subjectOf = { discrepancy_id: row.id, actor };
  try {
    const reply = await services.requestPath<{ outcome?: string; cause?: string }>(
      filled(request.service),
      filled(request.path),
      body,
      { headers: onBehalfOf(caller) },
    );
    if (reply.outcome === 'parked') throw Problem.of('replay_failed_again', { cause: String(reply.cause) });
  } catch (error) {
    await addHistory(database.manager, [
      { ...subjectOf, at: new Date(), event: 'fix_failed', text: messageOf(error) },
    ]);
    throw error;
  }
  await database.transaction(async (manager) => {
    await markFixed(manager, row.id);
    await addHistory(manager, [{ ...subjectOf, at: new Date(), event: 'fixed', text: reason }]);
  });
  if (row.owner === SELF && row.order_id)
    await compareAgainSoon(database.manager, row.store_id, row.order_id);
  return true;
}
