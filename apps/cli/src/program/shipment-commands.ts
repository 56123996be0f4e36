import { parseTypedZone } from '@sanad/time';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { lazy } from './lazy';
import {
  againOption,
  asUsageError,
  orderOption,
  parseId,
  repeatable,
  storeCommand,
  withFileOptions,
  withReason,
} from './options';

const zoneOption = (): Option =>
  new Option('--timezone <zone>', 'of a time that has no offset, such as Asia/Riyadh');

function pairOption(
  example: string,
): (text: string, earlier?: Record<string, string>) => Record<string, string> {
  return (text, earlier) => {
    const [, name, value] = /^(.+)=(.+)$/.exec(text) ?? [];
    if (name === undefined || value === undefined) throw new InvalidArgumentError(`Write it as ${example}.`);
    return { ...earlier, [name]: value };
  };
}

const columnOption = (moment: string): Option =>
  new Option(
    `--${moment}-column <header>`,
    `the column of real ${moment} times; give it twice for a date and then a time`,
  ).argParser(repeatable);

function addImportCommand(shipments: Command): void {
  withFileOptions(storeCommand(shipments, 'import', "read a carrier's CSV or XLSX report"))
    .argument('<file>')
    .option('--carrier <id>', 'the registered carrier whose report it is, or "none"')
    .option(
      '--timezone <zone>',
      "the zone of the times that name none (default: the carrier's)",
      asUsageError(parseTypedZone),
    )
    .addOption(
      new Option('--date-order <order>', 'whether 03/04/2026 has its day or its month first').choices([
        'dmy',
        'mdy',
      ]),
    )
    .addOption(columnOption('pickup'))
    .addOption(columnOption('delivery'))
    .option('--preview', 'only say how the file is read')
    // It loads the spreadsheet libraries, so it is imported when it runs.
    .action(lazy(() => import('../commands/report-send.js'), 'importReport'));
}

export function addShipmentCommands(sanad: Command): void {
  const shipments = sanad
    .command('shipments')
    .description('who has each parcel, since when, and who says so');
  const onOne = (name: string, description: string): Command =>
    storeCommand(shipments, name, description).argument(
      '<shipment>',
      "Salla's shipment id, or a waybill",
      parseId,
    );

  storeCommand(shipments, 'list', 'list the newest', true)
    .addOption(orderOption())
    .option('--status <status>', 'only those in this status, such as label_created')
    .option('--needs-review', 'only those with an open conflict or a quarantined observation')
    .action(lazy(() => import('../commands/shipments.js'), 'listShipments'));
  onOne('show', 'show one, with its observations and its commands to Salla').action(
    lazy(() => import('../commands/shipments.js'), 'showShipment'),
  );
  onOne('evidence', 'write its custody evidence as a page to send to a carrier')
    .argument('<file>', 'such as evidence.html')
    .action(lazy(() => import('../commands/shipments.js'), 'writeEvidence'));
  storeCommand(
    shipments,
    'measures',
    'show how pickups stand, and hand-off lag by carrier and branch',
  ).action(lazy(() => import('../commands/shipments.js'), 'showMeasures'));

  addImportCommand(shipments);
  onOne('observe', 'say what happened to one')
    .argument('<type>', 'such as ready, picked_up or delivered')
    .argument('<time>', 'such as 2026-01-31T14:08:00+03:00')
    .addOption(
      new Option('--source <source>', 'who saw it')
        .choices(['carrier', 'warehouse', 'driver', 'operator'])
        .default('operator'),
    )
    .addOption(zoneOption())
    .action(lazy(() => import('../commands/shipments-correct.js'), 'observeShipment'));
  withReason(onOne('correct', 'correct its pickup time'))
    .argument('<time>', 'such as 2026-01-31T14:08:00+03:00')
    .option('--delivery', 'its delivery time instead')
    .option('--reviewed-by <name>', 'who has reviewed it; it then outranks every witness')
    .addOption(zoneOption())
    .addOption(againOption())
    .action(lazy(() => import('../commands/shipments-correct.js'), 'correctTime'));
  withReason(onOne('review', 'uphold or reject one of its observations'))
    .argument('<observation>', 'its id, from "sanad shipments show"', parseId)
    .addArgument(new Argument('<verdict>').choices(['uphold', 'reject']))
    .action(lazy(() => import('../commands/shipments-correct.js'), 'reviewObservation'));
  onOne('sync', 'send Salla the times that it lacks, whatever the switch says').action(
    lazy(() => import('../commands/shipments-correct.js'), 'syncShipment'),
  );
  onOne('refresh', 'read it from Salla now, with its tracking history').action(
    lazy(() => import('../commands/shipments-correct.js'), 'refreshShipment'),
  );

  const carriers = sanad.command('carriers').description("teach Sanad a carrier's webhooks and codes");
  storeCommand(carriers, 'list', "list a store's carriers", true).action(
    lazy(() => import('../commands/carriers.js'), 'listCarriers'),
  );
  storeCommand(carriers, 'add', 'register one, or change it')
    .argument('<id>', 'an id of your own; aramex, smsa and dhl bring their presets', parseId)
    .option('--preset <name>', 'aramex, smsa or dhl')
    .option('--known-as <names...>', "Salla's ids or names for it")
    .addOption(zoneOption())
    .option(
      '--field <name=path>',
      'where its payloads have a field; give it once for each',
      pairOption('waybill=AWB'),
    )
    .option(
      '--code <code=type>',
      'what a status code means; give it once for each',
      pairOption('PU=picked_up'),
    )
    .addOption(
      new Option('--check <check>', 'how its calls prove themselves').choices(['signature', 'token', 'url']),
    )
    .option('--header <name>', 'the header that has the proof')
    .addOption(
      new Option('--secret <secret>', 'without one, it can only send reports').env('SANAD_CARRIER_SECRET'),
    )
    .action(lazy(() => import('../commands/carriers.js'), 'addCarrier'));
  storeCommand(
    carriers,
    'address',
    'print the path that it posts to, with the secret if that goes in the URL',
  )
    .argument('<id>', 'which carrier', parseId)
    .action(lazy(() => import('../commands/carriers.js'), 'printCarrierAddress'));
  storeCommand(carriers, 'try', 'show how a saved payload would be read')
    .argument('<id>', 'which carrier', parseId)
    .argument('<file>')
    .action(lazy(() => import('../commands/carriers.js'), 'tryCarrier'));
}
