export * from './gauges';
export * from './logger';
export * from './metrics';
export * from './tracing';

export * from './message-of';
