export * from './definition';
export * from './health';
export * from './sealer-provider';
export * from './start-service';
export * from './metrics.controller';
