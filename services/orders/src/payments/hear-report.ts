import { inWords } from '@sanad/money';
import type { Priced } from '../core/amounts/parts';
import type { Account } from '../core/journal/account';
import { ENTRY_KINDS, isDisowned, isOpen } from '../core/journal/operation';
import { shareAmount } from '../core/journal/share-refund';
import { tally } from '../core/journal/tally';
import { minorIn } from '../core/money-fields';
import { instantOf } from '../core/time-fields';
import type { Report } from './payment-requests';

/** Any order of the same reports, with any repeats, ends in the same money: a success stands, whenever it comes. */
export function hearReport(account: Account, order: Priced, provider: string, report: Report): void {
  const { operation_id, kind, outcome, amount, reference = null, detail = null } = report;
  const { currency } = amount;
  const minor = minorIn(currency, amount, 'amount');
  const expires_at = report.expires_at === undefined ? null : instantOf(report.expires_at, 'expires_at');
  const asked = account.operations.find((one) => one.id === operation_id && one.provider === provider);
  const wasTakenBack = asked && isDisowned(asked) && !account.standing.some(({ id }) => id === asked.id);
  if (asked?.check && asked.check.said !== 'succeeded')
    account.amend(asked, { check: { at: account.now, said: outcome }, offered: false });
  if (outcome !== 'succeeded') {
    if (!asked || !isOpen(asked)) return;
    if (outcome === 'pending') account.amend(asked, { offered: false, detail });
    else account.fail(asked, outcome, detail);
    return;
  }
  const isAsAsked = asked?.kind === kind && asked.minor === minor && asked.currency === currency;
  if (isAsAsked && !wasTakenBack) return account.succeed(asked, { reference, expires_at });

  // Sanad did not ask for this; or it asked for something else, which then stays open; or it was denied, and reversed.
  const dispute =
    asked && !isAsAsked ? `Sanad asked to ${asked.kind} ${inWords(asked.minor, asked.currency)}` : undefined;
  if (asked && isOpen(asked)) account.amend(asked, { offered: false });
  const isShared = kind === 'refund' && !asked && currency === order.total?.currency;
  account.postOnce({
    kind: ENTRY_KINDS[kind],
    key: asked ? `${provider}:${operation_id}:${kind}:${minor}:${currency}` : `${provider}:${operation_id}`,
    source: 'provider',
    actor: provider,
    reference: reference ?? operation_id,
    concerns: report.concerns ?? asked?.concerns,
    breakdown: isShared ? shareAmount(order, tally(account, currency), minor) : null,
    ...{ provider, minor, currency, expires_at, dispute },
  });
}
