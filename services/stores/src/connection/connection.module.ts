import { Module } from '@nestjs/common';
import { Grants } from './grants';
import { Refresher } from './refresher';
import { Vault } from './vault';

@Module({ providers: [Vault, Grants, Refresher], exports: [Vault, Grants, Refresher] })
export class ConnectionModule {}
