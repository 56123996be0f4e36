import { type Caller, OPERATOR } from '@sanad/access';
import type { Identify } from '@sanad/http';
import { sameSecret } from '@sanad/secrets';

const HEADER = 'sanad-caller';

/** In base64, since a name may be in any script. */
export const onBehalfOf = (caller: Caller): Record<string, string> => ({
  [HEADER]: Buffer.from(JSON.stringify(caller)).toString('base64'),
});

/** A service believes the header only from a holder of the internal key. */
export const byInternalKey =
  (internalKey: string): Identify =>
  (key, { headers }) => {
    if (key === undefined || !sameSecret(key, internalKey)) return null;
    const encoded = headers[HEADER];
    if (encoded === undefined) return OPERATOR;
    return JSON.parse(Buffer.from(encoded.toString(), 'base64').toString()) as Caller;
  };
