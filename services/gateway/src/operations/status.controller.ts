import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { RequirePermission } from '@sanad/http';
import { Jobs, type JobStatus } from '@sanad/jobs';
import type { ServiceStatus } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { messageOf } from '@sanad/telemetry';

export interface SystemStatus {
  services: ({ name: string } & (ServiceStatus | { ready: false; error: string }))[];
  /** The gateway's own. */
  jobs: JobStatus[];
}

@ApiTags('status')
@Controller()
export class StatusController {
  constructor(
    private readonly services: ServiceClient,
    private readonly jobs: Jobs,
  ) {}

  @ApiOperation({
    operationId: 'status',
    summary: "Each service's readiness, outbox, lag, dead letters, jobs and findings",
  })
  @RequirePermission('operate')
  @Get('v1/status')
  async status(): Promise<SystemStatus> {
    const statusOf = async (name: string): Promise<SystemStatus['services'][number]> => {
      try {
        return { name, ...(await this.services.request(name, 'GET /status', {})) };
      } catch (error) {
        return { name, ready: false, error: messageOf(error) };
      }
    };
    return { services: await Promise.all(this.services.names.map(statusOf)), jobs: this.jobs.status() };
  }
}
