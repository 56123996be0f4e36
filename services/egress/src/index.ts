export * from './egress.service';
