export { openGatewayDatabase } from './gateway-database';
export { Keyring } from './access/keyring';
export type { IssuedKey } from './access/keys.controller';
export * from './gateway.module';
export * from './start-gateway';
