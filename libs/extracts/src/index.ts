export * from './discrepancy';
export * from './extracts';
export * from './step-words';
export * from './timelines';
export * from './waits';
export type * from './order-exports';
