export type { Destination } from './destination-planner';
