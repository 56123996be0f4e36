import { Module } from '@nestjs/common';
import { SilenceWatch } from './silence-watch';

@Module({ providers: [SilenceWatch] })
export class SilenceModule {}
