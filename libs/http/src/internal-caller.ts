import { sameSecret } from '@sanad/secrets';
import type { Identify } from './access.guard';
import { type Caller, OPERATOR } from './caller';

const HEADER = 'sanad-caller';

/** What a gateway of the release before does not say, while the two run side by side. */
const FROM_OLDER_GATEWAY: Partial<Caller> = { providers: null, systems: null, issuers: [] };

/** In base64, since a name may be in any script. */
export const onBehalfOf = (caller: Caller): Record<string, string> => ({
  [HEADER]: Buffer.from(JSON.stringify(caller)).toString('base64'),
});

/** A service believes the header only from a holder of the internal key. */
export const byInternalKey =
  (internalKey: string): Identify =>
  (key, { headers }) => {
    if (key === undefined || !sameSecret(key, internalKey)) return null;
    const told = headers[HEADER];
    if (told === undefined) return OPERATOR;
    const caller = JSON.parse(Buffer.from(told.toString(), 'base64').toString()) as Caller;
    return { ...FROM_OLDER_GATEWAY, ...caller };
  };
