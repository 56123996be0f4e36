import { Controller, Get } from '@nestjs/common';
import { NeedsNoKey } from '@sanad/http';
import type { ServiceStatus } from '@sanad/service';
import { messageOf } from '@sanad/telemetry';
import { Services } from './services';

export interface SystemStatus {
  services: ({ name: string } & (ServiceStatus | { ready: false; error: string }))[];
}

@Controller()
export class StatusController {
  constructor(private readonly services: Services) {}

  @NeedsNoKey()
  @Get('health/live')
  live(): object {
    return { live: true };
  }

  /** Ready whatever the services do: one that is down must not take the others' routes with it. */
  @NeedsNoKey()
  @Get('health/ready')
  ready(): object {
    return { ready: true };
  }

  @Get('v1/status')
  async status(): Promise<SystemStatus> {
    const statusOf = async (name: string): Promise<SystemStatus['services'][number]> => {
      try {
        return { name, ...(await this.services.read<ServiceStatus>(name, '/status')) };
      } catch (error) {
        return { name, ready: false, error: messageOf(error) };
      }
    };
    return { services: await Promise.all(this.services.names.map(statusOf)) };
  }
}
