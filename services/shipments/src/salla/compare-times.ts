import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { ShipmentDetails } from '@sanad/salla';
import type { HeldShipment } from '../custody/shipments.store';
import type { StoreCopy } from '../stores/store-copy';
import { NO_EVIDENCE, syncStateOf, type TimeCommand, type TimeCommands } from './command';
import { RECENT_MS } from './read-policy';
import { askForReads } from './read-queue';
import { syncFindings } from './sync-findings';
import { isAt } from './time-rules';

/** Holds a later read against the commands that have ended. One may show up late, and one may since have been replaced. */
export async function compareTimes(
  work: UnitOfWork,
  commands: TimeCommands,
  store: StoreCopy,
  { times }: HeldShipment,
  { shows, sighting }: ShipmentDetails,
): Promise<void> {
  const ids = Object.values(times).flatMap(({ command_id }) => command_id ?? []);
  if (ids.length === 0) return;
  const ended = `AND id = ANY ($3) AND state IN ('confirmed', 'accepted_unverified', 'exception') FOR UPDATE`;
  for (const command of await commands.select(work.manager, store.id, ended, ids)) {
    const { state, intent, evidence } = command;
    const shown = shows[intent.handover];
    const isOlder = (sighting.stamp ?? '') <= (evidence?.read_back?.at ?? '');
    const isNews = !isOlder && shown && shown.text !== evidence?.read_back?.shows;
    const matches = isNews && isAt(shown, intent.at, store.policy);
    if (!matches && syncStateOf(command) === 'outcome_unknown') await readAgainLater(work, command);
    if (!isNews || (!matches && state !== 'confirmed')) continue;
    const read_back = { at: work.now, has_field: true, shows: shown.text };
    const ending = matches ? null : 'observed_failed';
    const detail = matches ? 'Salla shows it' : `Salla showed it, and now shows ${shown.text}`;
    await commands.amend(work, command, {
      state: 'confirmed',
      detail,
      evidence: { ...(evidence ?? NO_EVIDENCE), read_back, ending },
    });
    await reviseFindings(
      work,
      store.id,
      syncFindings(
        { ...command, evidence: { ...NO_EVIDENCE, read_back } },
        ending ?? 'observed_succeeded',
        detail,
      ),
      command.because,
    );
  }
}

/** Each wait is as long as the outcome has been unknown, so the waits double. */
async function readAgainLater(
  { manager }: UnitOfWork,
  { store_id, subject, sent_at, created_at }: TimeCommand,
): Promise<void> {
  const since = sent_at ?? created_at;
  const inMs = Date.now() - since.getTime();
  if (inMs < RECENT_MS / 2)
    await askForReads(manager, store_id, [
      { kind: 'shipment', id: subject, inMs, unknownSince: since.toISOString() },
    ]);
}
