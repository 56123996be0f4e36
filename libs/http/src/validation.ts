import { type ValidationError, ValidationPipe } from '@nestjs/common';
import type { Reason, RefusalParams } from '@sanad/refusals';
import { plainToInstance } from 'class-transformer';
import { getMetadataStorage, validateSync } from 'class-validator';
import { type FieldError, MAX_FIELD_ERRORS, Problem } from './problem';

type Failure = FieldError & { context?: { reason: Reason; params: RefusalParams } };

/**
 * class-validator searches every class of the process for inherited rules, for each object that it checks. A class's
 * rules are fixed once it is declared, and Sanad uses no validation groups, so one search for each class is enough.
 */
function cacheRulesByClass(): void {
  const storage = getMetadataStorage();
  const search = storage.getTargetValidationMetadatas.bind(storage);
  const rules = new WeakMap<object, ReturnType<typeof search>>();
  storage.getTargetValidationMetadatas = (type, ...options) => {
    const found = rules.get(type) ?? search(type, ...options);
    rules.set(type, found);
    return found;
  };
}
cacheRulesByClass();

export const validationPipe = (): ValidationPipe =>
  new ValidationPipe({
    transform: true,
    whitelist: true,
    forbidNonWhitelisted: true,
    stopAtFirstError: true,
    exceptionFactory: problemOf,
  });

/** Applies the API's validation to input that arrives another way, such as on the bus. */
export function validated<T extends object>(type: new () => T, plain: object): T {
  const instance = plainToInstance(type, plain);
  const errors = validateSync(instance, { stopAtFirstError: true });
  if (errors.length > 0) throw problemOf(errors);
  return instance;
}

/** Lists the first failures. It has a reason only if there is just one, since a reason stands for the whole message. */
function problemOf(errors: ValidationError[]): Problem {
  const failures = failuresIn(errors).slice(0, MAX_FIELD_ERRORS);
  const problem = Problem.invalid(...failures.map(({ field, message }) => ({ field, message })));
  const [{ field, context } = { field: '' }, another] = failures;
  if (context && !another)
    Object.assign(problem.extras, { reason: context.reason, params: { ...context.params, field } });
  return problem;
}

function failuresIn(errors: ValidationError[], parent = ''): Failure[] {
  return errors.flatMap(({ property, constraints = {}, contexts, children = [] }) => [
    ...Object.entries(constraints).map(([name, message]) => ({
      field: parent + property,
      message: message.startsWith(property) ? parent + message : message,
      context: contexts?.[name] as Failure['context'],
    })),
    ...failuresIn(children, `${parent}${property}.`),
  ]);
}
