import { messageOf } from '@sanad/telemetry';
import { parseTypedZone } from '@sanad/time';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { callingApi, storeOption } from '../options';
import type { ImportOptions } from './report-send';

function zone(text: string): string {
  try {
    return parseTypedZone(text);
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

export function addImportCommand(shipments: Command): void {
  callingApi(shipments.command('import').description("read a carrier's CSV or XLSX report"))
    .argument('<file>')
    .addOption(storeOption())
    .option('--carrier <id>', 'whose status codes it has (default: the only carrier)')
    .option('--timezone <zone>', "the zone of the times that name none (default: the carrier's)", zone)
    .addOption(
      new Option('--date-order <order>', 'whether 03/04/2026 has its day or its month first').choices([
        'dmy',
        'mdy',
      ]),
    )
    .option(
      '--pickup-column <header>',
      'the column of real pickup times; give it twice for a date and then a time',
      (header: string, earlier: string[] | undefined) => [...(earlier ?? []), header],
    )
    // It loads the spreadsheet libraries, so it is imported when it runs.
    .action(async (file: string, options: ImportOptions) =>
      (await import('./report-send.js')).importReport(file, options),
    );
}
