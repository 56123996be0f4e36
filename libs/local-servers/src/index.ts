export * from './local-kafka';
export * from './local-postgres';
export * from './maven';
export * from './postgres-copy';
export * from './sockets';
export { ServerProcess } from './server-process';
export * from './system-packages';
