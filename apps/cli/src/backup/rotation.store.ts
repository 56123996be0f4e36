import { databaseUrl } from '@sanad/database';
import { Client } from 'pg';
import { OWNER_NAMES } from '../settings';

/** A service that still has data under the previous key pins both keys' fingerprints. */
export async function isRotationUnderWay(serverUrl: string): Promise<boolean> {
  for (const owner of OWNER_NAMES) {
    const client = new Client(databaseUrl(serverUrl, owner));
    await client.connect();
    const { rows } = await client
      .query(`SELECT FROM pins WHERE name LIKE 'key for %' AND value LIKE '% %'`)
      .finally(() => client.end());
    if (rows.length > 0) return true;
  }
  return false;
}
