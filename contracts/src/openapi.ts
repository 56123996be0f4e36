import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const openApiDocument = (): object =>
  JSON.parse(readFileSync(join(__dirname, '..', 'openapi.json'), 'utf8')) as object;
