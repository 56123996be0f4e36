import type { Caller } from '@sanad/contracts/api';
import { createContext, use } from 'react';

export type Permission = Caller['permissions'][number];

export const Me = createContext<Caller | null>(null);

/** Only to leave out what would be refused. The API decides. */
export function useMay(): (permission: Permission) => boolean {
  const me = use(Me);
  return (permission) => me?.permissions.includes(permission) ?? false;
}
