import { HttpException } from '@nestjs/common';
import { isOutage } from '@sanad/database';
import { RecordTooLarge } from '@sanad/messaging';
import { type Reason, Refusal, type RefusalArguments, type RefusalParams, refuse } from '@sanad/refusals';
import type { Logger } from '@sanad/telemetry';
import type { FastifyReply } from 'fastify';
import { STATUS_CODES } from 'node:http';

export const MAX_FIELD_ERRORS = 20;

export interface FieldError {
  field: string;
  message: string;
}

interface Extras {
  /** Says more exactly than `code` why the request was refused. With `params`, a client can write its own message. */
  reason?: string;
  params?: RefusalParams;
  /** The field of the request that caused the refusal. */
  field?: string;
  errors?: FieldError[];
  shortages?: object[];
  /** With a conflict: the subject's current state, and the actions that it allows. */
  current?: object;
  allowed?: string[];
  /** With an ambiguous name: everything that it matches. */
  candidates?: string[];
  /** With a file that can be read in several ways: what a person must say, and the answers on offer. */
  question?: { about: string; choices: string[] };
  /** With a repeat: what the first request made, and when. */
  first?: { id: string; at: string };
  retryAfterSeconds?: number;
}

export interface ProblemDetails extends Omit<Extras, 'retryAfterSeconds'> {
  type: string;
  title?: string;
  status: number;
  /** The stable name to branch on. */
  code: string;
  detail: string;
}

/** A refusal, sent as RFC 9457 problem details. `code` is the stable name that programs branch on. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly extras: Extras = {},
  ) {
    super(detail);
  }

  static from({ status, code, detail, reason, params, extras }: Refusal): Problem {
    const field = params.field?.toString();
    const errors = field && status === 422 ? [{ field, message: detail }] : undefined;
    return new Problem(status, code, detail, { reason, params, field, errors, ...extras });
  }

  /** For a check in a controller or a guard. A rule returns `refuse(...)` instead. */
  static of<R extends Reason>(reason: R, ...rest: RefusalArguments<R>): Problem {
    return Problem.from(refuse(reason, ...rest));
  }

  static invalid(...errors: FieldError[]): Problem {
    return new Problem(422, 'invalid_request', errors.map((error) => error.message).join('; '), {
      errors,
      field: errors[0]?.field,
    });
  }

  /** `why` follows the field's name, as in "url must be https". */
  static invalidField(field: string, why: string): Problem {
    return Problem.invalid({ field, message: `${field} ${why}` });
  }

  static notFound(what: string): Problem {
    return new Problem(404, 'not_found', `There is no ${what}`);
  }

  static unavailable(detail: string): Problem {
    return new Problem(503, 'unavailable', detail, { retryAfterSeconds: 5 });
  }
}

/** Gives a rule's result, or throws its refusal as the request's reply. */
export function orThrow<Result>(result: Result | Refusal): Result {
  if (result instanceof Refusal) throw Problem.from(result);
  return result;
}

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  const { statusCode } = Object(error) as { statusCode?: unknown };
  return typeof statusCode === 'number' ? statusCode : 500;
}

function toProblem(error: unknown, logger: Logger): Problem {
  if (error instanceof Problem) return error;
  const status = statusOf(error);
  if (status < 500) {
    const code = (STATUS_CODES[status] ?? 'error').toLowerCase().replaceAll(' ', '_');
    return new Problem(status, code, (error as Error).message);
  }
  if (error instanceof RecordTooLarge)
    return new Problem(
      409,
      'record_too_large',
      `${error.message}. Nothing was changed. Ask for a smaller change; if the order itself is too large, change it in Salla and tell its warehouse`,
    );
  if (isOutage(error)) return Problem.unavailable('The database is unavailable');
  logger.error({ err: error }, 'request failed');
  return new Problem(500, 'internal_error', 'The request failed; the log has the cause');
}

export function problemDetailsOf({ status, code, message, extras }: Problem): ProblemDetails {
  const members = { ...extras, retryAfterSeconds: undefined };
  return { type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message, ...members };
}

export function sendProblem(reply: FastifyReply, error: unknown, logger: Logger): void {
  const problem = toProblem(error, logger);
  const { status, extras } = problem;
  if (extras.retryAfterSeconds) void reply.header('retry-after', extras.retryAfterSeconds);
  // Fastify would hang up, and a client that is still sending would see a broken pipe in place of the cause.
  // Node now discards the rest of the body, for as long as a request may take.
  if (status === 413) void reply.removeHeader('connection');
  void reply.status(status).type('application/problem+json').send(problemDetailsOf(problem));
}
