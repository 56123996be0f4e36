export * from './cloud-event';
export * from './codec';
export * from './json-schema';
export * from './openapi';
export type * from './records';
export * from './registry-client';
export * from './schemas';
export * from './sequence';
export * from './topics';
