import type { Provider } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Leases } from './leases';

export const leasesProvider = (leaseMs: number): Provider => ({
  provide: Leases,
  inject: [DataSource],
  useFactory: (database: DataSource) => new Leases(database, leaseMs),
});
