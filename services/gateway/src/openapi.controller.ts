import { Controller, Get, Inject } from '@nestjs/common';
import { ApiExcludeController, DocumentBuilder, type OpenAPIObject } from '@nestjs/swagger';
import { NeedsNoKey, Services } from '@sanad/http';

/** Gives the part for the routes that the gateway answers itself. */
export const OWN_DOCUMENT = Symbol('own document');

/** Each service generates its part from the classes that validate its requests. */
@ApiExcludeController()
@Controller()
export class OpenApiController {
  constructor(
    private readonly services: Services,
    @Inject(OWN_DOCUMENT) private readonly own: () => OpenAPIObject,
  ) {}

  @NeedsNoKey()
  @Get('openapi.json')
  async document(): Promise<OpenAPIObject> {
    const parts = await Promise.all(
      this.services.names.map((name) => this.services.ask<OpenAPIObject>(name, '/openapi.json')),
    );
    parts.push(this.own());
    const base = new DocumentBuilder()
      .setTitle('Sanad')
      .setDescription(
        'Ids are strings, times are RFC 3339 in UTC, and errors are RFC 9457 problem details. A key needs any one of the `x-permissions` of a route.',
      )
      .setVersion('1')
      .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'key' })
      .addSecurityRequirements('bearer')
      .build();
    const paths = parts.flatMap((part) => Object.entries(part.paths));
    const schemas = parts.flatMap((part) => Object.entries(part.components?.schemas ?? {}));
    return {
      ...base,
      paths: Object.fromEntries(paths),
      components: { ...base.components, schemas: Object.fromEntries(schemas) },
    };
  }
}
