import type { Order } from '@sanad/contracts';

/** Empty until the order's total is known, so that no entry of its journal counts before then. */
export const currencyOf = ({ total }: Pick<Order, 'total'>): string => total?.currency ?? '';

/** Cash or a bank transfer: no provider takes it, and neither Sanad nor Salla can send it back. */
export const isPaidByHand = (method: string | null): boolean => method === 'cod' || method === 'bank';
