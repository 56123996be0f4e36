import { Module } from '@nestjs/common';
import { ExplanationController } from './explanation.controller';

@Module({ controllers: [ExplanationController] })
export class ExplanationModule {}
