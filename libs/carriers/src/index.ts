export * from './hook';
export * from './sealed-calls';
