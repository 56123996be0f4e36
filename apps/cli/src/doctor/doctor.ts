import { messageOf } from '@sanad/telemetry/message-of';
import type { ApiOptions } from '../api/connect';
import { DataFolder } from '../data-folder';
import { printJson, printLines } from '../print';
import { readSettings, type Settings } from '../settings';
import { checkKafka } from './check-kafka';
import { checkPostgres } from './check-postgres';
import { checkRunning } from './check-running';
import { checkFolder, checkSettings } from './check-settings';
import { type Diagnosis, fault } from './diagnosis';

async function examine(options: ApiOptions): Promise<Diagnosis[]> {
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    return fault('Settings', messageOf(error), 'Correct it, and run this again for the other checks');
  }
  const { databaseUrl, kafkaBrokers, kafkaSecurity } = settings;
  const asked = await Promise.all([
    databaseUrl ? checkPostgres(databaseUrl, settings.outbox) : [],
    kafkaBrokers ? checkKafka(kafkaBrokers, kafkaSecurity) : [],
    checkRunning(options),
  ]);
  const folder = options.url ? [] : checkFolder(new DataFolder(options.data, false), settings);
  return [...checkSettings(settings), ...folder, ...asked.flat()];
}

/** It only reads, and calls no Salla. Exits 1 on a fault. */
export async function doctor(options: ApiOptions): Promise<void> {
  const found = await examine(options);
  if (options.json) printJson(found);
  else
    printLines(
      found.flatMap((diagnosis) => [
        `${diagnosis.is.padEnd(8)}${diagnosis.about}: ${diagnosis.says}`,
        'fix' in diagnosis && `        Fix: ${diagnosis.fix}`,
      ]),
    );
  if (found.some(({ is }) => is === 'fault')) process.exitCode = 1;
}
