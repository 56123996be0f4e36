export * from './append-only';
export * from './looked-up';
export * from './open-database';
export * from './outage';
export * from './pins';
export * from './retention';
export * from './row-set';
export * from './write-activity';
