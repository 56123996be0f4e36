export * from './discrepancy';
export * from './extracts';
export * from './step-words';
export * from './stories';
export * from './waits';
export type * from './order-exports';
