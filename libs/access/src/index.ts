export * from './caller';
export * from './permissions';
