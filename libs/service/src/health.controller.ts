import { Controller, Get } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { NeedsNoKey, Problem } from '@sanad/http';
import { Health, type ServiceStatus } from './health';

@ApiExcludeController()
@Controller()
export class HealthController {
  constructor(private readonly health: Health) {}

  @NeedsNoKey()
  @Get('health/live')
  live(): object {
    return { live: true };
  }

  @NeedsNoKey()
  @Get('health/ready')
  async ready(): Promise<object> {
    if (!(await this.health.isReady())) throw Problem.unavailable('The database or the bus is unavailable');
    return { ready: true };
  }

  @Get('status')
  status(): Promise<ServiceStatus> {
    return this.health.status();
  }
}
