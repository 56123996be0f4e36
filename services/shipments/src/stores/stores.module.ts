import { Module } from '@nestjs/common';
import { ShippingPolicyController } from './policy.controller';
import { StoreCopies } from './store-copies';

@Module({ controllers: [ShippingPolicyController], providers: [StoreCopies], exports: [StoreCopies] })
export class StoresModule {}
