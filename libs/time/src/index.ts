export * from './day';
export * from './declared-time';
export * from './instant';
export * from './typed-day';
export * from './typed-time';
