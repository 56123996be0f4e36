export * from './hook';
export * from './sealed-calls';
export * from './waybill';
