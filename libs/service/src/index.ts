export * from './definition';
export * from './health';
export * from './sealer-provider';
export * from './start-service';
export * from './metrics.controller';
export * from './republisher';
export * from './republisher.controller';
export * from './store-eraser';
