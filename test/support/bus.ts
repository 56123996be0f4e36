import { EmbeddedBus } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from './sanad';

/** Not by kafkajs, which loads modules as it goes. Jest forbids that once any concurrent test has ended. */
async function sendByKcat(brokers, records) {
  const file = join(scratchFolder(), 'value');
  for (const { topic, key, value, headers } of records) {
    writeFileSync(file, value);
    const named = Object.entries(headers).flatMap((header) => ['-H', header.join('=')]);
    const where = ['-b', brokers, '-t', topic, '-k', key, '-X', 'partitioner=murmur2_random'];
    await promisify(execFile)('kcat', ['-P', ...where, ...named, file]);
  }
}

/** The bus of a running Sanad, to write to as an outside system would. */
export const openBus = async (sanad) =>
  sanad.bus === 'embedded'
    ? EmbeddedBus.open(sanad.databaseUrl('bus'), createLogger('silent'))
    : { send: (records) => sendByKcat(sanad.env.KAFKA_BROKERS, records), close: () => undefined };
