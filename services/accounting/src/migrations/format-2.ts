import { migration } from '@sanad/database';

export const FORMAT_2 = [
  // Days and months are text, since they are the store's and must never pass through another time zone.
  migration(
    'CreateAccounting1799884800100',
    `CREATE TABLE store_copies (
       id text COLLATE "C" PRIMARY KEY,
       timezone text NOT NULL DEFAULT 'Asia/Riyadh',
       first_seen_at timestamptz NOT NULL DEFAULT now(),
       -- The cursor of the next page of orders to load from the API. Null once all have been.
       load_after text COLLATE "C" DEFAULT '',
       -- The day of the store's earliest tax invoice in Salla.
       invoicing_since text COLLATE "C",
       accounts json NOT NULL DEFAULT '{}',
       accounts_version int NOT NULL DEFAULT 0
     );

     CREATE TABLE closings (
       store_id text COLLATE "C" NOT NULL,
       month text COLLATE "C" NOT NULL,
       closed_at timestamptz NOT NULL,
       actor text NOT NULL,
       -- As they were then, so that the month's journal never changes.
       accounts json NOT NULL,
       PRIMARY KEY (store_id, month)
     );
     CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON closings EXECUTE FUNCTION refuse_rewriting();

     CREATE TABLE order_books (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       -- Of the order. The epoch is null until an event has given it.
       order_version int NOT NULL,
       order_epoch int,
       -- Of the last event that was published for these books.
       version int NOT NULL,
       summary json,
       state json NOT NULL,
       PRIMARY KEY (store_id, order_id)
     ) WITH (toast_tuple_target = 8160, fillfactor = 80);

     -- Invoices, credit notes, payments, refunds and payouts.
     CREATE TABLE entries (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       position bigint GENERATED ALWAYS AS IDENTITY,
       type text NOT NULL,
       date text COLLATE "C" NOT NULL,
       booked_at timestamptz NOT NULL,
       body json NOT NULL,
       -- For a settlement: the order's journal entry.
       source json,
       -- For a document: Salla's number and its lines' items, if they became known later.
       labels json,
       PRIMARY KEY (store_id, order_id, id)
     ) WITH (toast_tuple_target = 8160);
     CREATE INDEX entries_by_date ON entries (store_id, date, booked_at, position);
     CREATE INDEX entries_by_position ON entries (store_id, position);
     CREATE INDEX entries_refunds ON entries (store_id, date, booked_at, position) WHERE type = 'refund';
     CREATE TRIGGER append_only
       BEFORE UPDATE OF store_id, order_id, id, position, type, date, booked_at, body, source OR DELETE OR TRUNCATE
       ON entries EXECUTE FUNCTION refuse_rewriting();

     -- The documents' lines, added up as they are posted. A credit note's are negative.
     CREATE TABLE vat_totals (
       store_id text COLLATE "C" NOT NULL,
       date text COLLATE "C" NOT NULL,
       currency text COLLATE "C" NOT NULL,
       rate text COLLATE "C" NOT NULL,
       category text COLLATE "C" NOT NULL,
       is_adjustment boolean NOT NULL,
       documents bigint NOT NULL,
       net bigint NOT NULL,
       vat bigint NOT NULL,
       net_sar bigint NOT NULL,
       vat_sar bigint NOT NULL,
       -- With VAT, of the lines that have no figure in SAR.
       unconverted bigint NOT NULL,
       PRIMARY KEY (store_id, date, currency, rate, category, is_adjustment)
     ) WITH (fillfactor = 50);

     -- The entries' debits, less their credits, added up as they are posted.
     CREATE TABLE journal_totals (
       store_id text COLLATE "C" NOT NULL,
       date text COLLATE "C" NOT NULL,
       type text COLLATE "C" NOT NULL,
       currency text COLLATE "C" NOT NULL,
       is_converted boolean NOT NULL,
       account text COLLATE "C" NOT NULL,
       vat_rate text COLLATE "C" NOT NULL,
       minor bigint NOT NULL,
       sar bigint NOT NULL,
       PRIMARY KEY (store_id, date, type, currency, is_converted, account, vat_rate)
     ) WITH (fillfactor = 50);

     CREATE TABLE unresolved (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       kind text COLLATE "C" NOT NULL,
       day text COLLATE "C" NOT NULL,
       detail text NOT NULL,
       order_reference text,
       order_total json,
       -- For a mismatch with Salla that is yet to be raised as a discrepancy.
       unreported_since timestamptz,
       PRIMARY KEY (store_id, order_id, kind)
     );
     CREATE INDEX unresolved_by_day ON unresolved (store_id, kind, day, order_id);
     CREATE INDEX unresolved_to_report ON unresolved (store_id, unreported_since) WHERE unreported_since IS NOT NULL;

     -- The orders of which a version was missed, and that are to be read from the API.
     CREATE TABLE reads (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       order_version int NOT NULL,
       due_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, order_id)
     );
     CREATE INDEX reads_due ON reads (due_at)`,
  ),
];
