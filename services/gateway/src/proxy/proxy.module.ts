import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module';
import { FilesController } from './files.controller';
import { ProxyController } from './proxy.controller';

@Module({ imports: [AccessModule], controllers: [FilesController, ProxyController] })
export class ProxyModule {}
