import { fill, fillCommand, STEPS, type WaitStep } from '@sanad/extracts';
import type { Row } from '../discrepancies/discrepancy';
import { ACROSS_SERVICES } from './across-services';
import { BOOKS } from './books';
import { HANDLING } from './handling';
import { type Kind, retell } from './kind';
import { MONEY } from './money';
import { PLATFORM } from './platform';
import { PROVIDERS } from './providers';
import { SHIPPING } from './shipping';
import { STOCK } from './stock';

export const KINDS = new Map(
  Object.entries({
    ...ACROSS_SERVICES,
    ...MONEY,
    ...BOOKS,
    ...PROVIDERS,
    ...HANDLING,
    ...STOCK,
    ...SHIPPING,
    ...PLATFORM,
  }),
);

/** For a kind that a newer release of its owner reports. */
const UNKNOWN: Kind = {
  title: { en: 'Something needs attention: {kind}', ar: 'أمر يحتاج إلى متابعة: {kind}' },
  fix: { en: 'Read its detail', ar: 'اقرأ تفاصيله' },
};

type Named = Pick<Row, 'store_id' | 'kind' | 'subject' | 'owner' | 'ref'>;

/** An overdue workflow is told in the words of its step. */
function overdue(step: WaitStep): Kind {
  const { what, next = UNKNOWN.fix, command, permission } = STEPS[step];
  const title = { en: `The order has waited too long for ${what.en}`, ar: `طال انتظار ${what.ar}` };
  return {
    title,
    fix: next,
    command,
    permission,
    remedy: step === 'timer' ? retell('clock', 'discrepancies.work') : undefined,
  };
}

export const kindOf = (row: Named): Kind =>
  row.kind === 'workflow_overdue'
    ? overdue(valueIn(row, 'step') as WaitStep)
    : (KINDS.get(row.kind) ?? UNKNOWN);

/** A subject is pairs of a name and an id, but for a balance's: `stock:LOCATION:ITEM`, where the item may have a colon. */
function valueIn({ store_id, kind, subject, owner, ref }: Named, name: string): string | null | undefined {
  const parts = subject.split(':');
  const at = parts.findIndex((part, place) => place % 2 === 0 && part === name);
  const fields: Record<string, string | null> = {
    store_id,
    kind,
    owner,
    ref,
    id: ref,
    item: parts.slice(2).join(':'),
  };
  return name in fields ? fields[name] : at < 0 ? null : parts[at + 1];
}

export const fillFor = (row: Named, template: string, more: Record<string, string> = {}): string =>
  fill(template, (name) => more[name] ?? valueIn(row, name));

export const commandFor = (row: Named, template: string): string =>
  fillCommand(template, (name) => valueIn(row, name));
