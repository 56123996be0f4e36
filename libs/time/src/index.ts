export * from './day';
export * from './instant';
export * from './typed-day';
