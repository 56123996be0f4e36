import { Controller, Get } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { openApiDocument } from '@sanad/contracts';
import { PublicRoute } from '@sanad/http';

@ApiExcludeController()
@Controller()
export class OpenApiController {
  @PublicRoute()
  @Get('openapi.json')
  document(): object {
    return openApiDocument();
  }
}
