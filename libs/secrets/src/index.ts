export * from './same-secret';
export * from './sealer';
