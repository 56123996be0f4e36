export * from './start-gateway';
export type { SystemStatus } from './status.controller';
