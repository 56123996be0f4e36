import { Problem } from '@sanad/http';
import { SallaFailure, type SendCall } from '@sanad/salla';
import type { ServiceClient } from './service-client';

/** How the service named `caller` reads a store from Salla: through the stores service, which has the tokens. */
export function sallaSender(services: ServiceClient, caller: string, storeId: string): SendCall {
  return (call) =>
    services
      .request('stores', 'POST /internal/stores/{store}/salla', { store: storeId, body: { caller, ...call } })
      .catch((error: unknown) => {
        if (!(error instanceof Problem)) throw error;
        throw new SallaFailure(error.status === 403 ? 'refused' : 'outage', error.message);
      });
}
