import { Sealer } from '@sanad/secrets';

export const fingerprintOf = (key: string): string => new Sealer({ current: key }, 'backup').fingerprint;
