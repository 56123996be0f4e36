import { Module } from '@nestjs/common';
import { BranchesModule } from '../branches/branches.module';
import { CommonModule } from '../common/common.module';
import { RunsModule } from '../runs/runs.module';
import { SweepsModule } from '../sweeps/sweeps.module';
import { Lister } from './lister';

@Module({
  imports: [CommonModule, RunsModule, SweepsModule, BranchesModule],
  providers: [Lister],
  exports: [Lister],
})
export class SchedulerModule {}
