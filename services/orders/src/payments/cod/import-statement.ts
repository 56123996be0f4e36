import { rowSet } from '@sanad/database';
import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { searchKey } from '../../order/references.store';
import type { Statement } from './statements';

interface Given {
  lines: { waybill: string; amount: string; currency?: string; row?: number; delivered?: boolean }[];
  name?: string;
  reference?: string;
  actor?: string;
}

/** The same lines in any order are the same statement, unless its reference differs. Then only those that matched no cash order are tried again. */
export async function importStatement(
  manager: EntityManager,
  store: string,
  given: Given,
): Promise<{ statement: Statement; is_repeat: boolean }> {
  const lines = given.lines.map(({ waybill, amount, currency = null, row, delivered = true }, at) => {
    // Without spare zeros, so that 0129.50 and 129.5 give the same digest.
    const plain = amount.replace(/^0+(?=\d)/, '').replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
    return {
      seq: at + 1,
      row: row ?? at + 1,
      waybill,
      key: searchKey(waybill),
      amount: plain,
      currency,
      delivered,
    };
  });
  const digest = hash(
    'sha256',
    lines
      .map(
        ({ key, amount, currency, delivered }) =>
          `${key} ${amount} ${currency ?? 'SAR'}${delivered ? '' : ' undelivered'}`,
      )
      .sort()
      .concat(given.reference === undefined ? [] : `reference ${searchKey(given.reference)}`)
      .join('\n'),
  );
  const id = uuidv7();
  const [statement] = await manager.query<[Statement]>(
    `INSERT INTO cod_statements (id, store_id, digest, name, actor) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (store_id, digest) DO UPDATE SET digest = $3 RETURNING *`,
    [id, store, digest, given.name, given.actor ?? 'api'],
  );
  const is_repeat = statement.id !== id;
  if (is_repeat) {
    const again = `UPDATE cod_lines SET outcome = NULL WHERE statement_id = $1 AND outcome IN ('unknown', 'ambiguous', 'not_cod', 'wrong_parcel')`;
    await manager.query(again, [statement.id]);
  } else {
    const rows = rowSet(
      {
        seq: 'int',
        row: 'int',
        waybill: 'text',
        key: 'text',
        amount: 'text',
        currency: 'text',
        delivered: 'boolean',
      },
      lines,
      2,
    );
    await manager.query(
      `INSERT INTO cod_lines (statement_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS lines`,
      [id, ...rows.parameters],
    );
  }
  return { statement, is_repeat };
}
