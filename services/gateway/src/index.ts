export { openGatewayDatabase } from './access/access-schema';
export type { Key, User } from './access/access.store';
export { Keyring } from './access/keyring';
export type { IssuedKey } from './access/keys.controller';
export type { Explanation } from './explanation/explain';
export type { Role } from './access/roles';
export type { SignInLink } from './sessions/sessions.controller';
export * from './start-gateway';
export type { SystemStatus } from './status.controller';
