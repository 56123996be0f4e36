export * from './blame';
export * from './failed-tasks-schema';
export * from './job';
export * from './jobs';
export { pastTimes, type StoredTime } from './stored-times.store';
export * from './task';
