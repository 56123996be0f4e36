export * from './cloud-event';
export * from './codec';
export * from './json-schema';
export type * from './records';
export * from './registry-client';
export * from './schemas';
export * from './topics';
