import { Controller, Get } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Health, type ServiceStatus } from './health';

@ApiExcludeController()
@Controller('status')
export class StatusController {
  constructor(private readonly health: Health) {}

  @Get()
  status(): Promise<ServiceStatus> {
    return this.health.status();
  }
}
