export * from './blame';
export * from './clock-watch';
export * from './failed-tasks-schema';
export * from './job';
export * from './jobs';
export type { StoredTime } from './stored-times.store';
export * from './task';
