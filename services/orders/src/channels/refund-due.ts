import { formatMoney, toMoney } from '@sanad/money';
import type { Finding } from '../order/findings';

/** The customer has paid `balance`, net of refunds, for an order that is now `worth` less. `explanation` follows the amount. */
export function refundDueFinding(
  { balance, worth, owed, currency }: Record<'balance' | 'worth' | 'owed', number> & { currency: string },
  explanation: string,
): Finding {
  return {
    severity: 'serious',
    detail: `${formatMoney(owed, currency)} ${explanation}`,
    owed: toMoney({ minor: owed, currency }),
    sides: [
      { source: 'journal', value: `holds ${formatMoney(balance, currency)}` },
      { source: 'orders', value: `worth ${formatMoney(worth, currency)}` },
    ],
  };
}
