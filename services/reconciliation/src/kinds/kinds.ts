import type { Finding } from '@sanad/contracts';
import { fill, fillCommand, STEPS, type WaitStep } from '@sanad/extracts';
import type { DiscrepancyKind } from '@sanad/messaging';
import { ACROSS_SERVICES } from './across-services';
import { BOOKS } from './books';
import { HANDLING } from './handling';
import { type Kind, resend } from './kind';
import { MONEY } from './money';
import { PLATFORM } from './platform';
import { SHIPPING } from './shipping';
import { STOCK } from './stock';

/** For a kind that a newer release of its owner reports. */
const UNKNOWN: Kind = {
  title: { en: 'Something needs attention: {kind}', ar: 'أمر يحتاج إلى متابعة: {kind}' },
  fix: { en: 'Read the details', ar: 'راجع التفاصيل' },
};

type Named = Pick<Finding, 'kind' | 'subject' | 'owner' | 'ref'> & { store_id: string };

/** An overdue workflow is described by its step instead. */
const KNOWN: Record<Exclude<DiscrepancyKind, 'workflow_overdue'>, Kind> = {
  ...ACROSS_SERVICES,
  ...MONEY,
  ...BOOKS,
  ...HANDLING,
  ...STOCK,
  ...SHIPPING,
  ...PLATFORM,
};
export const KINDS = new Map(Object.entries(KNOWN));

function overdue(step: WaitStep): Kind {
  const { what, next = UNKNOWN.fix, command, permission } = STEPS[step];
  const title = { en: `The order has waited too long for ${what.en}`, ar: `طال انتظار ${what.ar}` };
  const request = step === 'timer' ? resend('clock', 'discrepancies.work') : undefined;
  return { title, fix: next, command, permission, request };
}

export const kindOf = (row: Named): Kind =>
  row.kind === 'workflow_overdue'
    ? overdue(valueIn(row, 'step') as WaitStep)
    : (KINDS.get(row.kind) ?? UNKNOWN);

/** A subject is pairs of a name and an id, but for a balance's: `stock:LOCATION:ITEM`, where the item may have a colon. */
function valueIn({ store_id, kind, subject, owner, ref }: Named, name: string): string | null | undefined {
  const parts = subject.split(':');
  const at = parts.findIndex((part, place) => place % 2 === 0 && part === name);
  const item = parts.slice(2).join(':');
  const fields: Record<string, string | null> = { store_id, kind, owner, ref, id: ref, item };
  return name in fields ? fields[name] : at < 0 ? null : parts[at + 1];
}

export const fillFor = (row: Named, template: string, more: Record<string, string> = {}): string =>
  fill(template, (name) => more[name] ?? valueIn(row, name));

export const commandFor = (row: Named, template: string): string =>
  fillCommand(template, (name) => valueIn(row, name));
