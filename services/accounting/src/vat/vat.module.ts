import { Module } from '@nestjs/common';
import { StoresModule } from '../stores/stores.module';
import { VatController } from './vat.controller';

@Module({ imports: [StoresModule], controllers: [VatController] })
export class VatModule {}
