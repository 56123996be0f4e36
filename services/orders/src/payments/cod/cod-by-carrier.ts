import type { Money } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { AMOUNT, HAS_REMITTANCE, IS_OWED, isOverdue, OUTSTANDING, REMITTED } from './cod-policy';
import { CARRIER } from './cod-view';

/** What has been remitted grows for ever, so only the orders of these last days are added up. */
const REMITTED_DAYS = 30;

const STAGES = {
  due: [`cod = 'due'`, AMOUNT],
  collected: [IS_OWED, OUTSTANDING],
  overdue: [isOverdue('$2'), OUTSTANDING],
  remitted: [`${HAS_REMITTANCE} AND listed_at > now() - interval '${REMITTED_DAYS} days'`, REMITTED],
} as const;

export type CodByCarrier = { carrier: string | null } & Record<
  keyof typeof STAGES,
  { orders: number; amount: Money }
>;

/** An order with several carriers is counted once, under their names together. */
export function codByCarrier(
  manager: EntityManager,
  storeId: string,
  overdueDays: number,
): Promise<CodByCarrier[]> {
  // Adding a zero with the currency's decimals keeps those where nothing is summed.
  const totals = Object.entries(STAGES).map(
    ([stage, [which, amount]]) => `json_build_object(
      'orders', count(*) FILTER (WHERE ${which}),
      'amount', json_build_object(
        'amount', (coalesce(sum(${amount}) FILTER (WHERE ${which}), 0) + 0 * min(${AMOUNT}))::text, 'currency', currency
      )) AS ${stage}`,
  );
  return manager.query(
    `SELECT carrier, ${totals.join(', ')} FROM (
       SELECT snapshot, cod, listed_at, collected_at, saw_collection, snapshot #>> '{payments,cod,amount,currency}' AS currency,
         ${CARRIER} AS carrier
       FROM orders WHERE store_id = $1 AND (
         cod = 'due' OR (${IS_OWED}) OR (cod = 'remitted' AND listed_at > now() - interval '${REMITTED_DAYS} days')
       )
     ) AS orders GROUP BY carrier, currency ORDER BY carrier, currency`,
    [storeId, overdueDays],
  );
}
