export * from './remote-write';
export * from './remote-writes';
export * from './remote-writes-schema';
export * from './remote-write-times';
