export type { Complaint } from './complaint';
export * from './diary';
export * from './judge';
export { PublicApi } from './public-api';
export type { Order } from './shapes';
export * from './topics';
