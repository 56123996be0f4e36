export * from './an-order';
export * from './eventually';
export * from './mariadb';
export * from './node-process';
export * from './servers';
export * from './tcp-proxy';
