export * from './orders.service';
export type { Meaning, StatusMap } from './salla-facts/activity';
