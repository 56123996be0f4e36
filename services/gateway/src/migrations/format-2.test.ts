import { databaseUrl, openDatabase } from '@sanad/database';
import { freshDatabaseUrl } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { bindUpgradedHolder } from '../access/upgraded-keys.store';
import { openGatewayDatabase } from '../gateway-database';
import { FORMAT_1 } from './format-1';

const ids = Object.fromEntries(
  ['Owner', 'Deputy', 'Clerk', 'Agent', 'Books', 'ERP', 'Adapter'].map((name) => [name, randomUUID()]),
);

let database;
beforeAll(async () => {
  const server = freshDatabaseUrl();
  const schema = { entities: [], migrations: FORMAT_1 };
  const old = await openDatabase(databaseUrl(server, 'gateway'), schema, 1);
  const insertKey = `INSERT INTO keys (store_id, id, secret_hash, hint, created_by, user_id, name, role, sources)
    VALUES ('1', $1, $2, $2, $3, $4, $5, $6, $7)`;
  for (const [name, role, createdBy] of [
    ['Owner', 'admin', 'operator'],
    ['Deputy', 'admin', 'Owner'],
    ['Clerk', 'finance', 'Deputy'],
    // The operator gave the name of somebody who could not have issued it.
    ['Agent', 'agent', 'Clerk'],
  ]) {
    await old.query(
      `INSERT INTO users (store_id, id, name, role, sources, created_by) VALUES ('1', $1, $2, $3, '{}', $4)`,
      [ids[name], name, role, createdBy],
    );
    await old.query(insertKey, [randomUUID(), name, createdBy, ids[name], null, null, null]);
  }
  for (const [name, role, createdBy] of [
    ['Books', 'finance', 'Owner'],
    ['ERP', 'integrator', 'api'],
    ['Adapter', 'integrator', 'api'],
  ])
    await old.query(insertKey, [ids[name], name, createdBy, null, name, role, []]);
  await old.destroy();
  database = await openGatewayDatabase(server);
});
afterAll(() => database.destroy());

it('finds who issued each key from the names that were recorded', async () => {
  const keys = await database.query('SELECT hint, issuers FROM keys');
  expect(Object.fromEntries(keys.map(({ hint, issuers }) => [hint, new Set(issuers)]))).toEqual({
    Owner: new Set(['admin']),
    Deputy: new Set(['admin', ids.Owner]),
    Clerk: new Set(['admin', ids.Owner, ids.Deputy]),
    Agent: new Set(['admin']),
    Books: new Set(['admin', ids.Owner]),
    ERP: new Set(['admin']),
    Adapter: new Set(['admin']),
  });
});

it('lets a running adapter take its provider, and no key that has shown itself to be an ERP', async () => {
  const bind = (name, binding, id) =>
    bindUpgradedHolder(database.manager, { store: '1', id: ids[name] }, binding, [id]);
  expect(await bind('Adapter', 'providers', 'acme')).toEqual(['acme']);
  expect(await bind('ERP', 'systems', 'erp')).toEqual(['erp']);
  expect(await bind('ERP', 'providers', 'acme')).toBeUndefined();
  expect(await bind('Books', 'providers', 'other')).toBeUndefined();

  await database.query(`UPDATE keys SET upgraded_at = upgraded_at - interval '2 hours'`);
  expect(await bind('ERP', 'providers', 'other')).toBeUndefined();
  expect(await bind('Adapter', 'providers', 'other')).toEqual(['acme', 'other']);
  expect(await bind('Owner', 'systems', 'wms')).toEqual(['wms']);
});
