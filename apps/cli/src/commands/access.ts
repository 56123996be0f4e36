import type { Invitation, IssuedKey, Key, SignInLink, User } from '@sanad/gateway';
import { ApiClient, type ApiOptions, storeClient, type StoreOptions } from '../api-client';
import { printable, printJson, printTable } from '../print';

interface GrantOptions extends StoreOptions {
  role?: string;
  locations?: string[];
  sources?: string[];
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
const listIn = (given?: string[]): string[] | undefined => (given?.join() === 'none' ? [] : given);

const grantIn = ({ role, locations, sources, providers, systems }: GrantOptions): object => ({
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
    [shown].flat().map((user) => [user.id, ...grantCells(user), user.removed_at && String(user.removed_at)]),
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
        key.revoked_at && String(key.revoked_at),
      ]),
  );
}

/** Only the secret goes to standard output, so that a script can capture it. */
function printSecret(key: IssuedKey, { json }: StoreOptions): void {
  console.log(json ? JSON.stringify(key) : key.secret);
  console.error(printable(`Key ${key.id} is for ${key.name}, as ${key.role}. It cannot be shown again.`));
}

async function findUser(api: ApiClient, path: string, named: string): Promise<User> {
  const user = (await api.all<User>(`${path}/users`)).find(
    ({ id, name, removed_at }) => id === named || (!removed_at && name.toLowerCase() === named.toLowerCase()),
  );
  if (!user) throw new Error(`The store has no user ${named}. "sanad users list" shows them`);
  return user;
}

export async function listUsers(options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printUsers(await api.all<User>(`${path}/users`), options);
}

export async function addUser(name: string, options: GrantOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printUsers(await api.call<User>('POST', `${path}/users`, { name, ...grantIn(options) }), options);
}

export async function setRole(user: string, options: GrantOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { id, version } = await findUser(api, path, user);
  printUsers(
    await api.call<User>('PUT', `${path}/users/${id}/role`, { version, ...grantIn(options) }),
    options,
  );
}

export async function removeUser(user: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { id } = await findUser(api, path, user);
  printUsers(await api.call<User>('DELETE', `${path}/users/${id}`), options);
}

/** Only the link goes to standard output, so that a script can capture it. */
export async function inviteUser(user: string, options: StoreOptions & { withdraw?: true }): Promise<void> {
  const { api, path } = await storeClient(options);
  const { id, name } = await findUser(api, path, user);
  const route = `${path}/users/${id}/invitation`;
  if (options.withdraw) {
    printUsers(await api.call<User>('DELETE', route), options);
    return;
  }
  const { path: page, expires_at } = await api.call<Invitation>('POST', route);
  const link = api.url + String(page);
  console.log(options.json ? JSON.stringify({ link, expires_at }) : link);
  console.error(printable(`Send it to ${name} privately. It works once, until ${String(expires_at)}.`));
}

export async function acceptInvitation(link: string, options: { json?: boolean }): Promise<void> {
  const url = URL.parse(link);
  if (!url?.hash) throw new Error('Give the whole link, in quotes, with what follows its #');
  const token = url.hash.slice(1);
  printSecret(await new ApiClient(url.origin, '').call('POST', '/v1/invitations/accept', { token }), options);
}

export async function listKeys(options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printKeys(await api.all<Key>(`${path}/keys`), options);
}

export async function addKey(options: GrantOptions & { user?: string; name?: string }): Promise<void> {
  const { user, name, role } = options;
  if (user === undefined && (name === undefined || role === undefined))
    throw new Error("Give --user, or a program's --name and --role");
  const { api, path } = await storeClient(options);
  const body =
    user === undefined ? { name, ...grantIn(options) } : { user_id: (await findUser(api, path, user)).id };
  printSecret(await api.call('POST', `${path}/keys`, body), options);
}

export async function verifyKey(id: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printKeys(await api.call<Key>('POST', `${path}/keys/${id}/verify`), options);
}

export async function revokeKey(id: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printKeys(await api.call<Key>('DELETE', `${path}/keys/${id}`), options);
}

export async function signInLink(api: ApiClient): Promise<string> {
  return api.url + (await api.call<SignInLink>('POST', '/v1/sign-in-links')).path;
}

export async function printSignInLink(options: ApiOptions): Promise<void> {
  const link = await signInLink(await ApiClient.find(options));
  console.log(options.json ? JSON.stringify({ link }) : `Open this once, within an hour:\n${link}`);
}
