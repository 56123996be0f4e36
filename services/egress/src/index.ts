export type { EgressSettings } from './egress-settings';
export * from './egress.service';
