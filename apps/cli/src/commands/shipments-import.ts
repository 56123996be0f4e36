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

const columnOption = (moment: string): Option =>
  new Option(
    `--${moment}-column <header>`,
    `the column of real ${moment} times; give it twice for a date and then a time`,
  ).argParser((header, earlier: string[] | undefined) => [...(earlier ?? []), header]);

export function addImportCommand(shipments: Command): void {
  callingApi(shipments.command('import').description("read a carrier's CSV or XLSX report"))
    .argument('<file>')
    .addOption(storeOption())
    .option('--carrier <id>', 'the registered carrier whose report it is, or "none"')
    .option('--timezone <zone>', "the zone of the times that name none (default: the carrier's)", zone)
    .addOption(
      new Option('--date-order <order>', 'whether 03/04/2026 has its day or its month first').choices([
        'dmy',
        'mdy',
      ]),
    )
    .addOption(columnOption('pickup'))
    .addOption(columnOption('delivery'))
    // It loads the spreadsheet libraries, so it is imported when it runs.
    .action(async (file: string, options: ImportOptions) =>
      (await import('./report-send.js')).importReport(file, options),
    );
}
