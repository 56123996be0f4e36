import { messageOf } from '@sanad/telemetry';
import { ApiError, statesInWords } from './api-client';

export function printFailure(error: unknown, subject = ''): void {
  console.error(`sanad: ${subject}${messageOf(error)}`);
  const { current, allowed } = error instanceof ApiError ? error.standing : {};
  if (current) console.error(`  Now: ${statesInWords(current)}`);
  if (allowed) console.error(`  Allowed: ${allowed.join(', ') || 'nothing'}`);
  if (error instanceof ApiError && error.hint) console.error(`  ${error.hint}`);
}

/** The API's refusals name its fields. A hint, by the refusal's code, says how to give those on the command line. */
export async function withHints<Reply>(call: Promise<Reply>, hints: Record<string, string>): Promise<Reply> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ApiError) error.hint = hints[error.standing.code ?? ''];
    throw error;
  }
}
