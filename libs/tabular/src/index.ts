export * from './read-table';
export * from './typed-number';
export * from './write-csv';
export * from './write-table';
export * from './write-workbook';
