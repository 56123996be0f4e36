// Writes contracts/openapi.json from the build: requests from the classes that validate them, and replies from
// the types that the handlers return. Then writes that document's TypeScript types, and those of the internal routes.
// With --check it only compares.
import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';

import { createRequire } from 'node:module';
import { join } from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { writeGenerated } from './generated-file.mjs';
import { writeInternalApi } from './internal-api.mjs';
import { Describer } from './schema-of-type.mjs';

/** @typedef {import('@nestjs/common').Type} Controller */

const root = join(import.meta.dirname, '..');
const built = createRequire(join(root, 'dist', 'index.js'));

const { controllersOf } = built('./libs/service/src');

/** Nothing is started, so a service's settings can be anything. @returns {[string, Controller[]][]} */
function controllersByFolder() {
  const owners = [
    'stores',
    'orders',
    'backfill',
    'inventory',
    'shipments',
    'reconciliation',
    'egress',
    'accounting',
  ];
  return [
    ['services/gateway', controllersOf(built('./services/gateway/src').GatewayModule)],
    ...owners.map(
      /** @returns {[string, Controller[]]} */
      (name) => [
        `services/${name}`,
        controllersOf(
          built(`./services/${name}/src`)[`${name}Service`]({ alerts: {} }, { current: 'no key' }, {}).module,
        ),
      ],
    ),
    ['libs/service', [built('./libs/service/src/dead-letters.controller').DeadLettersController]],
  ];
}

/** @param {Controller[]} classes */
async function requestsOf(classes) {
  // Forget the constructors' dependencies, so that Nest can load the controllers without their providers.
  for (const controller of classes)
    for (const needs of ['design:paramtypes', 'self:paramtypes'])
      Reflect.defineMetadata(needs, [], controller);
  const module = { module: class Described {}, controllers: classes };
  const app = await NestFactory.create(module, new FastifyAdapter(), { preview: true, logger: false });
  return SwaggerModule.createDocument(app, new DocumentBuilder().build());
}

const { fileNames, options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile).config,
  ts.sys,
  root,
);
const program = ts.createProgram(
  fileNames.filter((file) => file.endsWith('.controller.ts')),
  options,
);
const checker = program.getTypeChecker();

/** What each handler of a folder resolves to, by `Class_method`. @param {string} folder */
function repliesIn(folder) {
  /** @type {Map<string, () => ts.Type | undefined>} */
  const replies = new Map();
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isMethodDeclaration(node) && ts.isClassLike(node.parent))
      replies.set(`${node.parent.name?.text}_${node.name.getText()}`, () => {
        const returned = checker.getSignatureFromDeclaration(node)?.getReturnType();
        return returned && checker.getAwaitedType(returned);
      });
    else ts.forEachChild(node, visit);
  };
  for (const file of program.getSourceFiles()) if (file.fileName.startsWith(join(root, folder))) visit(file);
  return replies;
}

/** A handler that serves several routes names its operations itself. @param {Controller[]} classes */
function handlersByOperation(classes) {
  return new Map(
    classes.flatMap(({ name, prototype }) =>
      Object.getOwnPropertyNames(prototype).map((method) => {
        const handler = `${name}_${method}`;
        const handle = Object.getOwnPropertyDescriptor(prototype, method)?.value ?? {};
        return [Reflect.getMetadata('swagger/apiOperation', handle)?.operationId ?? handler, handler];
      }),
    ),
  );
}

/** @type {Record<string, import('./schema-of-type.mjs').Schema>} */
const schemas = {};
const parts = [];
for (const [folder, classes] of controllersByFolder()) {
  const { paths, components } = await requestsOf(classes);
  for (const [name, schema] of Object.entries(components?.schemas ?? {})) {
    if (name in schemas && JSON.stringify(schemas[name]) !== JSON.stringify(schema))
      throw new Error(`Two request classes are called ${name}`);
    schemas[name] = { ...schema };
  }
  // Every service has dead letters, so their routes name the service in the path.
  const service = folder.startsWith('services/') ? folder.slice('services/'.length) : '{service}';
  for (const operation of Object.values(paths).flatMap(Object.values)) operation['x-service'] = service;
  parts.push({ paths, handlers: handlersByOperation(classes), replies: repliesIn(folder) });
}

const describer = new Describer(program, schemas);
const problem = program
  .getSourceFile(join(root, 'libs/http/src/problem.ts'))
  ?.statements.find((node) => ts.isInterfaceDeclaration(node) && node.name.text === 'ProblemDetails');
if (!problem) throw new Error('ProblemDetails has moved');
const refusal = {
  description: 'A refusal, or a failure',
  content: { 'application/problem+json': { schema: describer.describe(checker.getTypeAtLocation(problem)) } },
};
for (const { paths, handlers, replies } of parts)
  for (const { operationId, responses } of Object.values(paths).flatMap(Object.values)) {
    const reply = replies.get(handlers.get(operationId) ?? '')?.();
    if (!reply) throw new Error(`The handler of ${operationId} was not found`);
    for (const response of Object.values(responses)) {
      response.description ||= 'Done';
      if (!(reply.flags & ts.TypeFlags.Void))
        response.content = { 'application/json': { schema: describer.describe(reply) } };
    }
    responses.default = { $ref: '#/components/responses/Problem' };
  }

const base = new DocumentBuilder()
  .setTitle('Sanad')
  .setDescription(
    'Ids are strings, times are RFC 3339 in UTC, and errors are RFC 9457 problem details. A key needs any one of the `x-permissions` of a route, and `x-service` names the service that answers it.',
  )
  .setVersion('1')
  .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'key' })
  .addSecurityRequirements('bearer')
  .build();
const document = {
  ...base,
  paths: Object.assign({}, ...parts.map(({ paths }) => paths)),
  components: { ...base.components, responses: { Problem: refusal }, schemas },
};

const json = `${JSON.stringify(document, null, 1)}\n`;
writeGenerated('contracts/openapi.json', json);

const fileType = ts.factory.createUnionTypeNode(
  ['Uint8Array', 'Blob'].map((name) => ts.factory.createTypeReferenceNode(name)),
);
const types = await openapiTS(json, {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  rootTypesKeepCasing: true,
  emptyObjectsUnknown: true,
  // A request may leave out a field that has a default.
  defaultNonNullable: false,
  transform: ({ format }) => (format === 'binary' ? fileType : undefined),
});
writeGenerated(
  'contracts/src/api-types.ts',
  `// Generated from ../openapi.json by \`npm run generate\`. Do not edit.\n${astToString(types)}`,
);

await writeInternalApi(program);
