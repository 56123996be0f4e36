import { createParamDecorator } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import { type Cause, firstCause } from '@sanad/messaging';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hash } from 'node:crypto';
import { v7 as uuidv7 } from 'uuid';
import { callerOf } from './caller';
import { Problem } from './problem';
import { traceparentFor } from './request-trace';

export const CHECK_REPEAT_HEADER = 'sanad-check-repeat';

/** What makes two requests the same write. */
export interface IdempotencyClaim {
  storeId: string;
  operation: string;
  key: string;
  fingerprint: string;
}

export interface WriteRequest {
  /** Null if the caller sent no `Idempotency-Key`. */
  claim: IdempotencyClaim | null;
  /** It has no key, or its sender says that the key does not prove it new. Its content may then show it to be a repeat. */
  mayBeRepeat: boolean;
  caller: Caller;
  cause: Cause;
  markReplayed(): void;
}

/** Spacing and the order of keys are not content. Nor is an expected version, which the first request itself has raised. */
function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, part: unknown) =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(
          Object.entries(part)
            .filter(([key]) => key !== 'expected_version')
            .sort(([a], [b]) => (a < b ? -1 : 1)),
        )
      : part,
  );
}

function idempotencyClaimOf(
  request: FastifyRequest<{ Params: { store?: string } }>,
): IdempotencyClaim | null {
  const key = request.headers['idempotency-key'];
  if (key === undefined) return null;
  if (typeof key !== 'string' || !/^[ -~]{1,255}$/.test(key)) {
    throw Problem.invalidField('Idempotency-Key', 'must be 1 to 255 printable ASCII characters');
  }
  // Another caller's repeat is a different request, so that nobody is replayed a reply that was not theirs.
  const { id, store } = callerOf(request);
  const body = Buffer.isBuffer(request.body) ? hash('sha256', request.body) : request.body;
  const content = [request.url, body, ...(store === null ? [] : [id])];
  return {
    storeId: request.params.store ?? '',
    operation: `${request.method} ${request.routeOptions.url ?? ''}`,
    key,
    fingerprint: hash('sha256', canonicalJson(content)),
  };
}

const documentTheHeader: ParameterDecorator = (controller, method = '') => {
  const description = 'A repeat with the same key and content returns the first reply, and changes nothing';
  const descriptor = Object.getOwnPropertyDescriptor(controller, method) ?? {};
  ApiHeader({ name: 'Idempotency-Key', required: false, description })(controller, method, descriptor);
};

/** The `WriteRequest` to pass to `Idempotency.run`. */
export const Write = createParamDecorator(
  (_data, context): WriteRequest => {
    const http = context.switchToHttp();
    const request = http.getRequest<FastifyRequest<{ Params: { store?: string } }>>();
    const claim = idempotencyClaimOf(request);
    return {
      claim,
      mayBeRepeat: claim === null || request.headers[CHECK_REPEAT_HEADER] === 'true',
      caller: callerOf(request),
      cause: firstCause(uuidv7(), traceparentFor(request)),
      markReplayed: () => void http.getResponse<FastifyReply>().header('idempotent-replayed', 'true'),
    };
  },
  [documentTheHeader],
);
