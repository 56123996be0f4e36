// Writes the types of the routes that services call on each other, from the handlers that serve them.
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { writeGenerated } from './generated-file.mjs';
import { Describer } from './schema-of-type.mjs';

/** @typedef {import('./schema-of-type.mjs').Schema} Schema */

/** The decorator of that name, with its first argument as text. @param {ts.HasDecorators} node @param {RegExp} name */
function decoratorOf(node, name) {
  for (const { expression } of ts.getDecorators(node) ?? []) {
    if (!ts.isCallExpression(expression) || !name.test(expression.expression.getText())) continue;
    const [first] = expression.arguments;
    return {
      name: expression.expression.getText(),
      text: first && ts.isStringLiteral(first) ? first.text : '',
    };
  }
}

/** @param {Record<string, Schema>} properties */
const objectOf = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });

/** @param {ts.Program} program */
export async function writeInternalApi(program) {
  const checker = program.getTypeChecker();
  /** @type {Record<string, Schema>} */
  const schemas = {};
  const describer = new Describer(program, schemas);
  /** By service, and then by route. `shared` has the routes that every service serves. @type {Record<string, Record<string, Schema>>} */
  const routes = {};

  /** @param {ts.MethodDeclaration} handler */
  function partsOf(handler) {
    /** @type {Record<string, Schema>} */
    const parts = {};
    for (const parameter of handler.parameters) {
      const part = decoratorOf(parameter, /^(Param|Query|Body)$/)
        ?.name.replace('Param', 'path')
        .toLowerCase();
      if (part) parts[part] = describer.describe(checker.getTypeAtLocation(parameter));
    }
    const returned = checker.getSignatureFromDeclaration(handler)?.getReturnType();
    const reply = (returned && checker.getAwaitedType(returned)) ?? checker.getUnknownType();
    return objectOf({ ...parts, reply: describer.describe(reply) });
  }

  const files = program.getSourceFiles().toSorted((a, b) => a.fileName.localeCompare(b.fileName));
  for (const { fileName, statements } of files)
    for (const controller of statements.filter(ts.isClassDeclaration))
      for (const handler of controller.members.filter(ts.isMethodDeclaration)) {
        const route = decoratorOf(handler, /^(Get|Post)$/);
        const path = ['', decoratorOf(controller, /^Controller$/)?.text || [], route?.text || []]
          .flat()
          .join('/');
        if (!route || !/^\/(internal|status)\b/.test(path)) continue;
        const service = /\/services\/(\w+)\/src\//.exec(fileName)?.[1] ?? 'shared';
        (routes[service] ??= {})[`${route.name.toUpperCase()} ${path.replace(/:(\w+)/g, '{$1}')}`] =
          partsOf(handler);
      }

  schemas.InternalApi = objectOf(
    Object.fromEntries(Object.entries(routes).map(([name, own]) => [name, objectOf(own)])),
  );
  const document = { openapi: '3.0.0', info: { title: '', version: '' }, components: { schemas } };
  const types = await openapiTS(JSON.stringify(document), { emptyObjectsUnknown: true });
  writeGenerated(
    'libs/service-clients/src/internal-api-types.ts',
    `// Generated from the services' controllers by \`npm run generate\`. Do not edit.\n${astToString(types)}`,
  );
}
