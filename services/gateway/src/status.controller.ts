import { Controller, Get } from '@nestjs/common';
import { Services } from '@sanad/http';
import type { ServiceStatus } from '@sanad/service';
import { messageOf } from '@sanad/telemetry';

export interface SystemStatus {
  services: ({ name: string } & (ServiceStatus | { ready: false; error: string }))[];
}

@Controller()
export class StatusController {
  constructor(private readonly services: Services) {}

  @Get('v1/status')
  async status(): Promise<SystemStatus> {
    const statusOf = async (name: string): Promise<SystemStatus['services'][number]> => {
      try {
        return { name, ...(await this.services.ask<ServiceStatus>(name, '/status')) };
      } catch (error) {
        return { name, ready: false, error: messageOf(error) };
      }
    };
    return { services: await Promise.all(this.services.names.map(statusOf)) };
  }
}
