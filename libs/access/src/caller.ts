import { type Permission, PERMISSIONS } from './permissions';

/** Who a request is from. Its key has been checked, and is for the store in the path. */
export interface Caller {
  /** The user's, or the key's if it belongs to no user. Two callers with one id are one person. */
  id: string;
  name: string;
  /** Null for the operator, who reaches every store. */
  store: string | null;
  permissions: Permission[];
  /** The locations that it is limited to. Null for all. */
  locations: string[] | null;
  /** The sources as which it may report a parcel's scans. Null for any. */
  sources: string[] | null;
  /** The payment providers that it may act as. Null for any. */
  providers: string[] | null;
  /** The systems that it may acknowledge as. Null for any. */
  systems: string[] | null;
  /** The ids of others who may be holding this key: whoever issued it, whoever issued theirs, and so on. */
  issuers: string[];
}

export type Binding = 'providers' | 'systems';

/** Whoever has `SANAD_ADMIN_KEY`, and a service that calls another on its own behalf. */
export const OPERATOR: Caller = {
  id: 'admin',
  name: 'api',
  store: null,
  permissions: Object.keys(PERMISSIONS) as Permission[],
  locations: null,
  sources: null,
  providers: null,
  systems: null,
  issuers: [],
};

export const hasPermission = ({ permissions }: Caller, permission: Permission): boolean =>
  permissions.includes(permission);
