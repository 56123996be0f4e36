import { Module } from '@nestjs/common';
import { StoreCopies } from './store-copies';

@Module({ providers: [StoreCopies], exports: [StoreCopies] })
export class StoresModule {}
