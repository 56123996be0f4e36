import { messageOf } from '@sanad/telemetry';
import { ApiError, statesInWords } from './api-client';

export function printFailure(error: unknown, subject = ''): void {
  console.error(`sanad: ${subject}${messageOf(error)}`);
  const { current, allowed } = error instanceof ApiError ? error.standing : {};
  if (current) console.error(`  Now: ${statesInWords(current)}`);
  if (allowed) console.error(`  Allowed: ${allowed.join(', ') || 'nothing'}`);
}
