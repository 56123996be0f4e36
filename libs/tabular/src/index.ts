export * from './read-table';
export * from './whole-number';
export * from './write-table';
