import { createParamDecorator, SetMetadata } from '@nestjs/common';
import { type Permission, PERMISSIONS } from './permissions';
import { Problem } from './problem';

/** Who a request is from. The gateway has checked the key, and that it is for the store in the path. */
export interface Caller {
  /** The user's, or the key's if it belongs to no user. Two callers with one id are one person. */
  id: string;
  name: string;
  permissions: Permission[];
  /** Null if it is not limited to some. */
  locations: string[] | null;
}

/** The route is for callers that have any of these. */
export const Needs = (...anyOf: Permission[]): MethodDecorator & ClassDecorator => SetMetadata('needs', anyOf);

export const Calling = createParamDecorator(
  (): Caller => ({
    id: 'admin',
    name: 'api',
    permissions: Object.keys(PERMISSIONS) as Permission[],
    locations: null,
  }),
);

export const may = ({ permissions }: Caller, permission: Permission): boolean =>
  permissions.includes(permission);

export function demand(caller: Caller, permission: Permission): void {
  if (!may(caller, permission))
    throw new Problem(403, 'forbidden', `This key lacks the permission ${permission}`);
}
