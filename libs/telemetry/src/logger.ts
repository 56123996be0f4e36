import pino, { type Logger } from 'pino';

export type { Logger };

export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  // fetch says only "fetch failed".
  if (error instanceof TypeError && error.cause) return messageOf(error.cause);
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}

/** JSON lines on stderr, which leaves stdout to what a command prints. */
export function createLogger(level: string): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: {
        // Message and stack only: a database error's other fields hold the query's parameters.
        err: (error: unknown) => ({
          message: messageOf(error),
          stack: error instanceof Error ? error.stack : undefined,
        }),
      },
    },
    pino.destination(2),
  );
}
