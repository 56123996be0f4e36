import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { ShipmentDetails } from '@sanad/salla';
import type { StoreCopy } from '../../stores/store-copy.store';
import type { StoredShipment } from '../shipments.store';
import { NO_EVIDENCE, syncStateOf, type TimeCommand, type TimeCommands } from './command';
import { RECENT_MS } from './read-policy';
import { askForReads } from './read-queue.store';
import { syncFindings } from './sync-findings';
import { lockEndedCommands } from './time-commands.store';
import { isAt } from './time-rules';

/** Holds a later read against the commands that have ended. One may show up late, and one may since have been replaced. */
export async function compareTimes(
  work: UnitOfWork,
  commands: TimeCommands,
  store: StoreCopy,
  { times }: StoredShipment,
  { shows, sighting }: ShipmentDetails,
  checkAfterMs: number,
): Promise<void> {
  const ids = Object.values(times).flatMap(({ command_id }) => command_id ?? []);
  if (ids.length === 0) return;

  for (const command of await lockEndedCommands(commands, work.manager, store.id, ids)) {
    const { state, intent, evidence } = command;
    const shown = shows[intent.handover];
    const isOlder = (sighting.stamp ?? '') <= (evidence?.read_back?.at ?? '');
    const isChanged = !isOlder && shown && shown.text !== evidence?.read_back?.shows;
    const matches = isChanged && isAt(shown, intent.at, store.policy);
    if (!matches) await readAgainLater(work, command, checkAfterMs);
    if (!isChanged || (!matches && state !== 'confirmed')) continue;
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

/** A shipment has one pending read, which this one has used up. An unknown outcome waits as long as it has been unknown. */
async function readAgainLater(
  { manager }: UnitOfWork,
  command: TimeCommand,
  checkAfterMs: number,
): Promise<void> {
  const { store_id, subject: id, sent_at } = command;
  if (!sent_at) return;
  const [state, ageMs] = [syncStateOf(command), Date.now() - sent_at.getTime()];
  if (state === 'outcome_unknown' && ageMs < RECENT_MS / 2)
    await askForReads(manager, store_id, [
      { kind: 'shipment', id, inMs: ageMs, unknownSince: sent_at.toISOString() },
    ]);
  if (state === 'observed_succeeded' && ageMs < checkAfterMs)
    await askForReads(manager, store_id, [{ kind: 'shipment', id, inMs: checkAfterMs - ageMs }]);
}
