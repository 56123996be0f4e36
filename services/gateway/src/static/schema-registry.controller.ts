import {
  type ArgumentsHost,
  Body,
  Catch,
  Controller,
  type ExceptionFilter,
  Get,
  HttpCode,
  Param,
  Post,
  UseFilters,
} from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { RELEASED_SCHEMAS, type ReleasedSchema } from '@sanad/contracts';
import { PublicRoute } from '@sanad/http';
import type { FastifyReply } from 'fastify';
import { isDeepStrictEqual } from 'node:util';

class NotRegistered extends Error {
  constructor(
    readonly errorCode: 40401 | 40402 | 40403,
    what: string,
  ) {
    super(`${what} not found`);
  }
}

/** Registry clients branch on `error_code`, so these routes do not answer with problem details. */
@Catch(NotRegistered)
class RegistryErrors implements ExceptionFilter {
  catch({ errorCode, message }: NotRegistered, host: ArgumentsHost): void {
    void host.switchToHttp().getResponse<FastifyReply>().status(404).send({ error_code: errorCode, message });
  }
}

function versionsOf(subject: string): ReleasedSchema[] {
  const versions = RELEASED_SCHEMAS.filter((schema) => schema.subject === subject);
  if (versions.length === 0) throw new NotRegistered(40401, 'Subject');
  return versions;
}

function versionOf(subject: string, version: string): ReleasedSchema {
  const versions = versionsOf(subject);
  const found = ['latest', '-1'].includes(version)
    ? versions.at(-1)
    : versions.find((v) => String(v.version) === version);
  if (!found) throw new NotRegistered(40402, 'Version');
  return found;
}

function byId(id: string): ReleasedSchema {
  const found = RELEASED_SCHEMAS.find((schema) => String(schema.id) === id);
  if (!found) throw new NotRegistered(40403, 'Schema');
  return found;
}

/** Clients send a schema back in their own spelling, so it is matched by meaning. */
function isSameSchema(offered: unknown, ours: string): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(String(offered)), JSON.parse(ours));
  } catch {
    return false;
  }
}

const describe = ({ subject, id, version, text }: ReleasedSchema): object => ({
  subject,
  id,
  version,
  schema: text,
});

/** The read calls of Confluent's schema registry. Schemas are public contracts, so they need no key. */
@ApiExcludeController()
@PublicRoute()
@UseFilters(RegistryErrors)
@Controller()
export class SchemaRegistryController {
  @Get('schemas/types')
  types(): string[] {
    return ['AVRO'];
  }

  @Get('schemas/ids/:id')
  schema(@Param('id') id: string): object {
    return { schema: byId(id).text };
  }

  @Get('schemas/ids/:id/versions')
  usesOf(@Param('id') id: string): object[] {
    const { subject, version } = byId(id);
    return [{ subject, version }];
  }

  @Get('subjects')
  subjects(): string[] {
    return [...new Set(RELEASED_SCHEMAS.map((schema) => schema.subject))];
  }

  @Get('subjects/:subject/versions')
  versions(@Param('subject') subject: string): number[] {
    return versionsOf(subject).map((schema) => schema.version);
  }

  @Get('subjects/:subject/versions/:version')
  version(@Param('subject') subject: string, @Param('version') version: string): object {
    return describe(versionOf(subject, version));
  }

  /** A look-up, though a POST: Kafka Connect asks which version a schema is. */
  @Post('subjects/:subject')
  @HttpCode(200)
  lookUp(@Param('subject') subject: string, @Body('schema') offered: unknown): object {
    const found = versionsOf(subject).find(({ text }) => isSameSchema(offered, text));
    if (!found) throw new NotRegistered(40403, 'Schema');
    return describe(found);
  }

  @Get(['config', 'config/:subject'])
  config(): object {
    return { compatibilityLevel: 'FULL_TRANSITIVE' };
  }
}
