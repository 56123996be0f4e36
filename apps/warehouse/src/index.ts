export * from './over-http';
export * from './over-kafka';
export * from './warehouse';
