export * from './same-secret';
export * from './sealer';
export * from './webhook-signature';
