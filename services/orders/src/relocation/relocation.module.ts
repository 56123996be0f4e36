import { Module } from '@nestjs/common';
import { SallaChannelModule } from '../channels/salla/salla-channel.module';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { Acknowledgements } from './acknowledgements';
import { AcknowledgementsController } from './acknowledgements.controller';
import { AfterSnapshots } from './after-snapshots';
import { DestinationsController } from './destinations.controller';
import { DrainsController } from './drains.controller';
import { Judge } from './judge';
import { Preflight } from './preflight';
import { Reallocator } from './reallocator';
import { RelocationPolicyController } from './relocation-policy.controller';
import { RelocationWatch } from './relocation-watch';
import { Relocations } from './relocations';
import { RelocationsController } from './relocations.controller';
import { Remedies } from './remedies';
import { Witnesses } from './witnesses';

@Module({
  imports: [LifecycleModule, SallaChannelModule],
  controllers: [
    AcknowledgementsController,
    RelocationsController,
    DestinationsController,
    DrainsController,
    RelocationPolicyController,
  ],
  providers: [
    Acknowledgements,
    Witnesses,
    Preflight,
    Judge,
    Relocations,
    Remedies,
    RelocationWatch,
    AfterSnapshots,
    Reallocator,
  ],
  exports: [Acknowledgements, Relocations],
})
export class RelocationModule {}
