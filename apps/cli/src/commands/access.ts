import type { IssuedKey, Key, SignInLink, User } from '@sanad/gateway';
import { ApiClient, type ApiOptions, storeClient, type StoreOptions } from '../api-client';
import { printable, printJson, printTable } from '../print';

interface GrantOptions extends StoreOptions {
  role?: string;
  locations?: string[];
  sources?: string[];
}

const GRANT = ['NAME', 'ROLE', 'LOCATIONS', 'SOURCES'];

const grantCells = ({ name, role, locations, sources }: User | Key): (string | null)[] => [
  name,
  role,
  locations?.join(' ') ?? 'all',
  sources.join(' ') || null,
];

const grantIn = ({ role, locations, sources }: GrantOptions): object => ({ role, locations, sources });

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
    ['ID', 'ENDS IN', 'OF A', ...GRANT, 'REVOKED'],
    [shown]
      .flat()
      .map((key) => [
        key.id,
        key.hint,
        key.user_id ? 'user' : 'program',
        ...grantCells(key),
        key.revoked_at && String(key.revoked_at),
      ]),
  );
}

async function userId(api: ApiClient, path: string, named: string): Promise<string> {
  const user = (await api.all<User>(`${path}/users`)).find(
    ({ id, name, removed_at }) => id === named || (!removed_at && name.toLowerCase() === named.toLowerCase()),
  );
  if (!user) throw new Error(`The store has no user ${named}. "sanad users list" shows them`);
  return user.id;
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
  const id = await userId(api, path, user);
  printUsers(await api.call<User>('PUT', `${path}/users/${id}/role`, grantIn(options)), options);
}

export async function removeUser(user: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printUsers(await api.call<User>('DELETE', `${path}/users/${await userId(api, path, user)}`), options);
}

export async function listKeys(options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printKeys(await api.all<Key>(`${path}/keys`), options);
}

/** Only the secret goes to standard output, so that a script can capture it. */
export async function addKey(options: GrantOptions & { user?: string; name?: string }): Promise<void> {
  const { user, name, role } = options;
  if (user === undefined && (name === undefined || role === undefined))
    throw new Error("Give --user, or a program's --name and --role");
  const { api, path } = await storeClient(options);
  const body =
    user === undefined ? { name, ...grantIn(options) } : { user_id: await userId(api, path, user) };
  const key = await api.call<IssuedKey>('POST', `${path}/keys`, body);
  console.log(options.json ? JSON.stringify(key) : key.secret);
  console.error(printable(`Key ${key.id} is for ${key.name}, as ${key.role}. It cannot be shown again.`));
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
