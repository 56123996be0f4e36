export * from './gauges';
export * from './logger';
export * from './metrics';
export * from './tracing';
