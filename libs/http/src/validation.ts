import { type ValidationError, ValidationPipe } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { validateSync } from 'class-validator';
import { type FieldError, MAX_FIELD_ERRORS, Problem } from './problem';

export const validationPipe = (): ValidationPipe =>
  new ValidationPipe({
    transform: true,
    whitelist: true,
    forbidNonWhitelisted: true,
    stopAtFirstError: true,
    exceptionFactory: (errors) => Problem.invalid(...fieldErrors(errors).slice(0, MAX_FIELD_ERRORS)),
  });

/** Applies the API's validation to input that arrives another way, such as on the bus. */
export function validated<T extends object>(type: new () => T, plain: object): T {
  const instance = plainToInstance(type, plain);
  const errors = fieldErrors(validateSync(instance, { stopAtFirstError: true }));
  if (errors.length > 0) throw Problem.invalid(...errors);
  return instance;
}

function fieldErrors(errors: ValidationError[], parent = ''): FieldError[] {
  return errors.flatMap(({ property, constraints = {}, children = [] }) => [
    ...Object.values(constraints).map((message) => ({
      field: parent + property,
      message: message.startsWith(property) ? parent + message : message,
    })),
    ...fieldErrors(children, `${parent}${property}.`),
  ]);
}
