import type { ExecutionContext, Type } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import { getMetadataStorage } from 'class-validator';
import { Problem } from './problem';

/** Whether a class that validates the route's input has an `actor`, its own or inherited. */
export function takesActor(context: ExecutionContext): boolean {
  const controller = context.getClass().prototype as object;
  const types = Reflect.getMetadata('design:paramtypes', controller, context.getHandler().name) as Type[];
  return types.some((type) =>
    getMetadataStorage()
      .getTargetValidationMetadatas(type, '', true, false)
      .some(({ propertyName }) => propertyName === 'actor'),
  );
}

/** The body with the caller's name as its `actor`, whatever it said. */
export function withActor({ name }: Caller, body: unknown = {}): object {
  // Validation lets these through where every field is optional, and the record would then name nobody.
  if (typeof body !== 'object' || Array.isArray(body))
    throw Problem.invalidField('body', 'must be a JSON object');
  return { ...body, actor: name };
}
