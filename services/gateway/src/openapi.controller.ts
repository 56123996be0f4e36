import { Controller, Get } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject } from '@nestjs/swagger';
import { NeedsNoKey, Services } from '@sanad/http';

const STATUS_PATH = {
  get: {
    operationId: 'status',
    tags: ['status'],
    summary: "Each service's readiness, outbox, lag, dead letters and findings",
    responses: { 200: { description: 'One entry for each service' } },
  },
};

/** Each service generates its part from the classes that validate its requests. */
@Controller()
export class OpenApiController {
  constructor(private readonly services: Services) {}

  @NeedsNoKey()
  @Get('openapi.json')
  async document(): Promise<OpenAPIObject> {
    const parts = await Promise.all(
      this.services.names.map((name) => this.services.ask<OpenAPIObject>(name, '/openapi.json')),
    );
    const base = new DocumentBuilder()
      .setTitle('Sanad')
      .setDescription('Ids are strings, times are RFC 3339 in UTC, and errors are RFC 9457 problem details.')
      .setVersion('1')
      .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'key' })
      .addSecurityRequirements('bearer')
      .build();
    const paths = parts.flatMap((part) => Object.entries(part.paths));
    const schemas = parts.flatMap((part) => Object.entries(part.components?.schemas ?? {}));
    return {
      ...base,
      paths: { ...Object.fromEntries(paths), '/v1/status': STATUS_PATH },
      components: { ...base.components, schemas: Object.fromEntries(schemas) },
    };
  }
}
