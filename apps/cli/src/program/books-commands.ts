import { type Command, Option } from 'commander';
import { lazy } from './lazy';
import { actorOption, orderOption, storeCommand, wholeNumber, yesOption } from './options';

const withPeriod = (command: Command): Command =>
  command
    .addOption(new Option('--month <month>', 'such as 2026-01').conflicts(['from', 'to']))
    .option('--from <day>', 'the first day')
    .option('--to <day>', 'the last day');

export function addBooksCommands(sanad: Command, orders: Command): void {
  withPeriod(storeCommand(orders, 'export', "write the books of a range of the store's days"))
    .argument('<file>', 'a workbook of six sheets if it ends in .xlsx, or the first of six .csv files')
    .option(
      '--wait <seconds>',
      'how long to wait for the books to catch up with the orders',
      wholeNumber(0, 86_400),
      60,
    )
    .addOption(
      new Option('--journal <detail>', 'add up each day, or write an entry for each document and payment')
        .choices(['day', 'document'])
        .default('day'),
    )
    .action(lazy(() => import('../commands/orders-export.js'), 'exportOrders'));

  const books = sanad.command('books').description('invoices, credit notes, VAT and closed months');
  withPeriod(storeCommand(books, 'vat', 'show the VAT return, and VAT by currency and rate')).action(
    lazy(() => import('../commands/books.js'), 'showVat'),
  );
  withPeriod(storeCommand(books, 'documents', 'list invoices and credit notes'))
    .addOption(orderOption())
    .action(lazy(() => import('../commands/books.js'), 'listDocuments'));
  withPeriod(storeCommand(books, 'unresolved', 'list the orders to look at before closing')).action(
    lazy(() => import('../commands/books.js'), 'listUnresolved'),
  );
  storeCommand(books, 'close', 'show what is unresolved, ask, and close a month for good')
    .argument('<month>', 'such as 2026-01')
    .addOption(actorOption())
    .addOption(yesOption())
    .action(lazy(() => import('../commands/books.js'), 'closeMonth'));
  storeCommand(books, 'accounts', "show the journal's account codes, or set some")
    .argument('[account=code...]', 'such as sales=4000; an empty code is the default')
    .action(lazy(() => import('../commands/books.js'), 'showOrSetAccounts'));
}
