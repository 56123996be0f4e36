import type { AddUser, IssuedKey, Key, User } from '@sanad/contracts/api';
import {
  type ApiOptions,
  connect,
  connectToStore,
  GatewayClient,
  type StoreClient,
  type StoreOptions,
} from '../api/connect';
import { printable, printJson, printTable } from '../print';

interface GrantOptions extends StoreOptions {
  role?: User['role'];
  locations?: string[];
  sources?: NonNullable<AddUser['sources']>;
  providers?: string[];
  systems?: string[];
}

const GRANT = ['NAME', 'ROLE', 'LOCATIONS', 'SOURCES', 'PROVIDERS', 'SYSTEMS'];

const grantCells = ({
  name,
  role,
  locations,
  sources,
  providers,
  systems,
}: User | Key): (string | null)[] => [
  name,
  role,
  locations?.join(' ') ?? 'all',
  ...[sources, providers, systems].map((list) => list.join(' ') || null),
];

/** A list that is not named keeps its value, so `none` is how to empty one. */
const listIn = <T>(given?: T[]): T[] | undefined => (given?.join() === 'none' ? [] : given);

const grantIn = ({ role, locations, sources, providers, systems }: GrantOptions) => ({
  role,
  locations,
  sources: listIn(sources),
  providers: listIn(providers),
  systems: listIn(systems),
});

function originOf({ created_by, invited_by, verified_by, issuers }: Key): string {
  if (invited_by === null) return `issued by ${created_by}`;
  if (verified_by !== null) return `invited by ${invited_by}, verified by ${verified_by}`;
  return `invited by ${invited_by}${issuers.length > 0 ? ', unverified' : ''}`;
}

function printUsers(shown: User | User[], { json }: StoreOptions): void {
  if (json) return printJson(shown);
  printTable(
    ['ID', ...GRANT, 'REMOVED'],
    [shown].flat().map((user) => [user.id, ...grantCells(user), user.removed_at]),
  );
}

function printKeys(shown: Key | Key[], { json }: StoreOptions): void {
  if (json) return printJson(shown);
  printTable(
    ['ID', 'ENDS IN', 'OF A', ...GRANT, 'FROM', 'REVOKED'],
    [shown]
      .flat()
      .map((key) => [
        key.id,
        key.hint,
        key.user_id ? 'user' : 'program',
        ...grantCells(key),
        originOf(key),
        key.revoked_at,
      ]),
  );
}

/** Only the secret goes to standard output, so that a script can capture it. */
function printSecret(key: IssuedKey, { json }: StoreOptions): void {
  console.log(json ? JSON.stringify(key) : key.secret);
  console.error(printable(`Key ${key.id} is for ${key.name}, as ${key.role}. It cannot be shown again.`));
}

async function findUser(api: StoreClient, named: string): Promise<User> {
  const user = (await api.all('GET /users')).find(
    ({ id, name, removed_at }) => id === named || (!removed_at && name.toLowerCase() === named.toLowerCase()),
  );
  if (!user) throw new Error(`The store has no user ${named}. "sanad users list" shows them`);
  return user;
}

export async function listUsers(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  printUsers(await api.all('GET /users'), options);
}

export async function addUser(name: string, options: GrantOptions & Pick<User, 'role'>): Promise<void> {
  const { api } = await connectToStore(options);
  printUsers(
    await api.call('POST /users', { body: { name, ...grantIn(options), role: options.role } }),
    options,
  );
}

export async function setRole(user: string, options: GrantOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const { id, version } = await findUser(api, user);
  printUsers(await api.call('PUT /users/{id}/role', { id, body: { version, ...grantIn(options) } }), options);
}

export async function removeUser(user: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const { id } = await findUser(api, user);
  printUsers(await api.call('DELETE /users/{id}', { id }), options);
}

/** Only the link goes to standard output, so that a script can capture it. */
export async function inviteUser(user: string, options: StoreOptions & { withdraw?: true }): Promise<void> {
  const { api } = await connectToStore(options);
  const { id, name } = await findUser(api, user);

  if (options.withdraw) {
    printUsers(await api.call('DELETE /users/{id}/invitation', { id }), options);
    return;
  }
  const { path: page, expires_at } = await api.call('POST /users/{id}/invitation', { id });
  const link = api.connection.url + String(page);
  console.log(options.json ? JSON.stringify({ link, expires_at }) : link);
  console.error(printable(`Send it to ${name} privately. It works once, until ${expires_at}.`));
}

export async function acceptInvitation(link: string, options: { json?: boolean }): Promise<void> {
  const url = URL.parse(link);
  if (!url?.hash) throw new Error('Give the whole link, in quotes, with what follows its #');
  const token = url.hash.slice(1);
  printSecret(
    await new GatewayClient({ url: url.origin, key: '' }).call('POST /v1/invitations/accept', {
      body: { token },
    }),
    options,
  );
}

export async function listKeys(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  printKeys(await api.all('GET /keys'), options);
}

export async function addKey(options: GrantOptions & { user?: string; name?: string }): Promise<void> {
  const { user, name, role } = options;
  if (user === undefined && (name === undefined || role === undefined))
    throw new Error("Give --user, or a program's --name and --role");
  const { api } = await connectToStore(options);
  const body =
    user === undefined ? { name, ...grantIn(options) } : { user_id: (await findUser(api, user)).id };
  printSecret(await api.call('POST /keys', { body }), options);
}

export async function verifyKey(id: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  printKeys(await api.call('POST /keys/{id}/verify', { id }), options);
}

export async function revokeKey(id: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  printKeys(await api.call('DELETE /keys/{id}', { id }), options);
}

export async function signInLink(api: GatewayClient): Promise<string> {
  return api.connection.url + (await api.call('POST /v1/sign-in-links')).path;
}

export async function printSignInLink(options: ApiOptions): Promise<void> {
  const link = await signInLink(await connect(options));
  console.log(options.json ? JSON.stringify({ link }) : `Open this once, within an hour:\n${link}`);
}
