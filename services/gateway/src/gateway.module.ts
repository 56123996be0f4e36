import { Module } from '@nestjs/common';
import { AccessModule } from './access/access.module';
import { ExplanationModule } from './explanation/explanation.module';
import { OperationsModule } from './operations/operations.module';
import { ProxyModule } from './proxy/proxy.module';
import { OpenApiController } from './static/openapi.controller';

@Module({
  imports: [AccessModule, ExplanationModule, OperationsModule, ProxyModule],
  controllers: [OpenApiController],
})
export class GatewayModule {}
