export { MAX_NESTING, TooDeeplyNested } from './payload';
export * from './read-webhook';
export { progressOf } from './stages';
export * from './webhook-check';
export * from './sample-webhook';
export { withNationalAddress } from './read-contact';
