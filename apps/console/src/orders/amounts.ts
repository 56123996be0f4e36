import type { Money } from '@sanad/contracts/api';

/** The API writes every amount with all of its currency's decimals. */
export const minorOf = (money: Money | null | undefined): number =>
  Number(money?.amount.replace('.', '') ?? 0);

const decimalsOf = ({ amount }: Money): number => amount.split('.')[1]?.length ?? 0;

/** What a person typed, as the API would write it in the currency of `like`. */
export const withDecimalsOf = (like: Money, amount: string | number): Money => ({
  ...like,
  amount: Number(amount).toFixed(decimalsOf(like)),
});

/** An amount in the currency of `like`. */
export const moneyLike = (like: Money, minor: number): Money =>
  withDecimalsOf(like, minor / 10 ** decimalsOf(like));

export const sumOf = (amounts: (Money | null)[]): number =>
  amounts.reduce((sum, money) => sum + minorOf(money), 0);

export const addUp = (amounts: Money[]): Money | undefined =>
  amounts[0] && moneyLike(amounts[0], sumOf(amounts));
