import { type CallOutcome, SallaFailure, type SendCall } from '@sanad/salla';
import { Problem } from './problem';
import type { Services } from './services';

/** How the service named `caller` reads a store from Salla: through the stores service, which has the tokens. */
export function sallaSender(services: Services, caller: string, storeId: string): SendCall {
  return (call) =>
    services
      .ask<CallOutcome>('stores', `/internal/stores/${storeId}/salla`, { caller, ...call })
      .catch((error: unknown) => {
        if (!(error instanceof Problem)) throw error;
        throw new SallaFailure(error.status === 403 ? 'refused' : 'outage', error.message);
      });
}
