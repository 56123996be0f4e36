import { Module } from '@nestjs/common';
import { Comparer } from './comparer';
import { Horizon } from './horizon';

@Module({ providers: [Horizon, Comparer], exports: [Horizon, Comparer] })
export class ComparingModule {}
