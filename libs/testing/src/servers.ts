import { randomBytes, randomInt } from 'node:crypto';

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run the tests with "npm test"`);
  return value;
}

/** A DATABASE_URL on the run's PostgreSQL, under a prefix that no other test uses. */
export function freshDatabaseUrl(): string {
  const url = new URL(setting('SANAD_TEST_DATABASE_URL'));
  url.pathname = `/t${randomBytes(5).toString('hex')}`;
  return url.href;
}

export const kafkaBrokers = (): string[] => [setting('SANAD_TEST_KAFKA')];

/** Kafka's topics outlive a test, so each keeps to a store of its own. */
export const freshStoreId = (): string => String(randomInt(1e9, 2e9));

/** The count to use: small under `npm test`, full under `npm run test:long`. */
export const sized = (quick: number, full: number): number => (process.env.SANAD_TEST_LONG ? full : quick);
