import { Controller, Get } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { openApiDocument } from '@sanad/contracts';
import { NeedsNoKey } from '@sanad/http';

@ApiExcludeController()
@Controller()
export class OpenApiController {
  @NeedsNoKey()
  @Get('openapi.json')
  document(): object {
    return openApiDocument();
  }
}
