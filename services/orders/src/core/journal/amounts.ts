import type { Money, Order } from '@sanad/contracts';
import { parseAmount } from '@sanad/money';

/** In the currency's smallest unit, such as halalas. An amount that is not known counts as zero. */
export const minorOf = (money: Money | null | undefined): number =>
  money ? parseAmount(money.amount, money.currency).minor : 0;

/** Empty until the order's total is known, so that no entry of its journal counts before then. */
export const currencyOf = ({ total }: Pick<Order, 'total'>): string => total?.currency ?? '';

/** Cash or a bank transfer: no provider takes it, and neither Sanad nor Salla can send it back. */
export const isPaidByHand = (method: string | null): boolean => method === 'cod' || method === 'bank';
