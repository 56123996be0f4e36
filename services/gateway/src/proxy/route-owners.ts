import { openApiDocument } from '@sanad/contracts';

interface OpenApiDocument {
  paths: Record<string, Record<string, { 'x-service': string }>>;
}

const parameterCount = (template: string): number => template.split('{').length;

// A path with a fixed segment goes before one that has a parameter in its place.
const ROUTES = Object.entries((openApiDocument() as OpenApiDocument).paths)
  .sort(([a], [b]) => parameterCount(a) - parameterCount(b))
  .flatMap(([template, operations]) => {
    const pattern = new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
    return Object.entries(operations).map(([method, operation]) => ({
      method: method.toUpperCase(),
      pattern,
      service: operation['x-service'],
    }));
  })
  .filter(({ service }) => service !== 'gateway');

/** The service that answers a request, as `contracts/openapi.json` says. */
export function ownerOf(method: string, path: string): string | undefined {
  const asked = method === 'HEAD' ? 'GET' : method;
  const route = ROUTES.find((candidate) => candidate.method === asked && candidate.pattern.test(path));
  // Every service has dead letters, so their routes name the service in the path.
  return route?.service === '{service}' ? route.pattern.exec(path)?.groups?.service : route?.service;
}
