import type { Discrepancy } from '@sanad/extracts';
import type { Language } from '@sanad/http';

/** One incident. It is the body of the webhook, and chat tools show its `text`. */
export interface AlertMessage {
  id: string;
  subject: string;
  text: string;
  cause: string;
  count: number;
  stores: string[];
  examples: Pick<Discrepancy, 'id' | 'store_id' | 'kind' | 'subject' | 'order_id' | 'detail' | 'opened_at'>[];
}

const STORES_NAMED = 20;

const WORDS = {
  en: {
    name: 'Sanad',
    open: 'Open so far',
    stores: 'Stores',
    fix: 'What to do',
    all: 'See them all',
    later: 'No further alerts will be sent for this incident.',
  },
  ar: {
    name: 'سند',
    open: 'المفتوح حتى الآن',
    stores: 'المتاجر',
    fix: 'الإجراء',
    all: 'لعرضها كلها',
    later: 'لن تُرسل تنبيهات أخرى عن الحادثة نفسها.',
  },
};

/** Chat tools read these as mentions and links, and a detail may quote what an unknown caller sent. */
const plain = (text: string): string => text.replace(/[<>\p{Cc}]/gu, ' ');

/** A dead letter's detail is its error, which may quote a customer's details. The names of the database's objects stay. */
const withoutValues = (detail: string): string =>
  detail.replace(
    /((?:constraint|relation|column|table|index) "\w+")|"[^]*"|(?<!\w)'[^]*'/g,
    (_quoted, name?: string) => name ?? '"…"',
  );

function exampleOf(discrepancy: Discrepancy): AlertMessage['examples'][number] {
  const { id, store_id, kind, subject, order_id, opened_at } = discrepancy;
  const detail = kind === 'dead_letter' ? withoutValues(discrepancy.detail) : discrepancy.detail;
  return { id, store_id, kind, subject, order_id, detail, opened_at };
}

export function composeAlert(
  id: string,
  { count, stores, examples }: { count: number; stores: string[]; examples: [Discrepancy, ...Discrepancy[]] },
  language: Language,
): AlertMessage {
  const words = WORDS[language];
  const [{ title, cause, proposed_fix }] = examples;
  const subject = plain(`${words.name}: ${title}${count > 1 ? ` (${count})` : ''}`);
  const named = stores.slice(0, STORES_NAMED).join(', ') + (stores.length > STORES_NAMED ? ', …' : '');
  const shown = examples.map(exampleOf);
  const lines = [
    subject,
    '',
    `${words.open}: ${count}`,
    ...(named ? [`${words.stores}: ${named}`] : []),
    ...shown.map((example) => `- ${example.subject}: ${example.detail}`),
    '',
    `${words.fix}: ${proposed_fix.description}`,
    `${words.all}: sanad discrepancies list --cause ${cause}`,
    '',
    words.later,
  ];
  return { id, subject, text: lines.map(plain).join('\n'), cause, count, stores, examples: shown };
}
