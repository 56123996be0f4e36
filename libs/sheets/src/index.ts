export * from './file-summary';
export * from './statement-file';
export * from './statement-preview';
export * from './stock-count';
export { stockRows } from './stock-export';
export * from './stock-file';
export * from './waybill-cells';
