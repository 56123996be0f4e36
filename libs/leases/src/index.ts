export * from './dispatcher';
export * from './leases';
export * from './leases-provider';
export * from './leases-schema';
