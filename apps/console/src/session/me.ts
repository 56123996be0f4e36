import type { Caller, Permission } from '@sanad/access';
import { createContext, use } from 'react';

export const Me = createContext<Caller | null>(null);

/** Only to leave out what would be refused. The API decides. */
export function useMay(): (permission: Permission) => boolean {
  const me = use(Me);
  return (permission) => me?.permissions.includes(permission) ?? false;
}
