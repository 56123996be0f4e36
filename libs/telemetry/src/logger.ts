import pino, { type Logger } from 'pino';
import { messageOf } from './message-of';

export type { Logger };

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
