export * from './activity';
export * from './backoff';
export * from './batcher';
export * from './worker-loop';
