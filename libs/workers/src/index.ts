export * from './activity';
export * from './backoff';
export * from './batcher';
export * from './with-timeout';
export * from './worker-loop';

export * from './chunks';

export * from './slices';
