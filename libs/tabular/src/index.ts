export * from './cell-name';
export * from './file-question';
export * from './read-table';
export * from './table-shape';
export * from './typed-number';
export * from './write-csv';
export * from './write-table';
export * from './write-workbook';
