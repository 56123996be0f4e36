export * from './stores.service';
