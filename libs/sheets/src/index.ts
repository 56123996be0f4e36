export * from './statement-file';
export * from './stock-count';
export * from './stock-file';
export * from './waybill-cells';
