import type { Caller } from '@sanad/access';
import { Problem } from '@sanad/http';
import { onBehalfOf, type ServiceClient } from '@sanad/service-clients';
import { messageOf } from '@sanad/telemetry';
import type { DataSource } from 'typeorm';
import { lookAgainSoon } from '../comparing/marks';
import type { Remedy } from '../kinds/kind';
import { fillFor } from '../kinds/kinds';
import { type Row, SELF } from './discrepancy';
import { addNotes } from './record';

export const NO_REASON = 'The proposed fix of a discrepancy';

export interface Signature {
  caller: Caller;
  actor: string;
  reason: string;
}

/**
 * Makes a remedy's request, once. Taking the record's next version comes first, so that of two people who apply one
 * fix only one does. False if somebody else has.
 */
export async function applyRemedy(
  database: DataSource,
  services: ServiceClient,
  { row, remedy, orderVersion }: { row: Row; remedy: Remedy; orderVersion?: number },
  { caller, actor, reason }: Signature,
): Promise<boolean> {
  const [, taken] = await database.query<[unknown, number]>(
    `UPDATE discrepancies SET version = version + 1 WHERE id = $1 AND version = $2 AND state = 'open'`,
    [row.id, row.version],
  );
  if (taken === 0) return false;
  const filled = (template: string): string => fillFor(row, template, { actor, reason });
  const fields = Object.entries(remedy.body ?? {}).map(([name, value]) => [name, filled(value)] as const);
  const body = { ...Object.fromEntries(fields), expected_version: orderVersion };
  const about = { discrepancy_id: row.id, actor };
  try {
    const asking = { headers: onBehalfOf(caller) };
    const reply = await services.request<{ outcome?: string; cause?: string }>(
      filled(remedy.service),
      filled(remedy.path),
      body,
      asking,
    );
    if (reply.outcome === 'parked')
      throw new Problem(409, 'still_parked', `It failed again: ${String(reply.cause)}`);
  } catch (error) {
    await addNotes(database.manager, [
      { ...about, at: new Date(), event: 'fix_failed', text: messageOf(error) },
    ]);
    throw error;
  }
  await database.transaction(async (manager) => {
    await manager.query('UPDATE discrepancies SET fixed_at = now() WHERE id = $1', [row.id]);
    await addNotes(manager, [{ ...about, at: new Date(), event: 'fixed', text: reason }]);
  });
  if (row.owner === SELF && row.order_id) await lookAgainSoon(database.manager, row.store_id, row.order_id);
  return true;
}
