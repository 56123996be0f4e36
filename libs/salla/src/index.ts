export { MAX_NESTING, TooDeeplyNested, Untranslatable } from './payload';
export * from './read-webhook';
export { progressOf } from './stages';
export * from './webhook-check';
export * from './sample-webhook';
export { withNationalAddress } from './read-contact';
