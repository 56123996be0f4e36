/** A test that only `npm run test:long` has time for. */
export const itAtLength = process.env.SANAD_TEST_LONG ? it : () => undefined;
