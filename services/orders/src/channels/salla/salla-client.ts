import type { Lease } from '@sanad/leases';
import { SallaApi } from '@sanad/salla';
import { sallaSender, type ServiceClient } from '@sanad/service-clients';

/** Calls Salla through the stores service, for as long as the lease lasts. */
export const sallaClient = (
  services: ServiceClient,
  storeId: string,
  queue: ConstructorParameters<typeof SallaApi>[1],
  { signal }: Lease,
): SallaApi => new SallaApi(sallaSender(services, 'orders', storeId), queue, { signal });
