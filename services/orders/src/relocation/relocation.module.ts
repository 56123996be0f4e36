import { Module } from '@nestjs/common';
import { SallaChannelModule } from '../channels/salla/salla-channel.module';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { Acknowledgements } from './acknowledgements';
import { DestinationsController } from './destinations.controller';
import { DrainsController } from './drains.controller';
import { Preflight } from './preflight';
import { QuantityChecks } from './quantity-checks';
import { Reallocator } from './reallocator';
import { RelocationActions } from './relocation-actions';
import { RelocationMetrics } from './relocation-metrics';
import { RelocationPolicyController } from './relocation-policy.controller';
import { RelocationSources } from './relocation-sources';
import { RelocationWatch } from './relocation-watch';
import { Relocations } from './relocations';
import { RelocationsController } from './relocations.controller';
import { Verifier } from './verifier';

@Module({
  imports: [LifecycleModule, SallaChannelModule],
  controllers: [RelocationsController, DestinationsController, DrainsController, RelocationPolicyController],
  providers: [
    Acknowledgements,
    RelocationSources,
    RelocationMetrics,
    Preflight,
    Verifier,
    Relocations,
    RelocationActions,
    RelocationWatch,
    QuantityChecks,
    Reallocator,
  ],
  exports: [Acknowledgements, Relocations],
})
export class RelocationModule {}
