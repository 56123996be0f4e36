import { ApiError } from '@sanad/contracts/api';
import { messageOf } from '@sanad/telemetry/message-of';

/** The current state of what a command was refused for, as a 409 gives it. */
interface CurrentState {
  version?: number;
  status?: string;
  state?: string;
  states?: object;
}

export function describeState({ version, status, state, states }: CurrentState): string {
  const parts = Object.entries<string>({ ...states }).map((entry) => entry.join(' '));
  return [status ?? state, version && `at version ${version}`, states && `(${parts.join(', ')})`]
    .filter(Boolean)
    .join(' ');
}

export function printFailure(error: unknown, subject = ''): void {
  console.error(`sanad: ${subject}${messageOf(error)}`);
  if (!(error instanceof ApiError)) return;
  const { current, allowed } = error.problem ?? {};
  if (current) console.error(`  Now: ${describeState(current)}`);
  if (allowed) console.error(`  Allowed: ${allowed.join(', ') || 'nothing'}`);
  if ('hint' in error && typeof error.hint === 'string') console.error(`  ${error.hint}`);
}

/** The API's refusals name its fields. A hint, chosen by the refusal's code, names the matching options. */
export async function withHints<Reply>(call: Promise<Reply>, hints: Record<string, string>): Promise<Reply> {
  try {
    return await call;
  } catch (error) {
    throw error instanceof ApiError
      ? Object.assign(error, { hint: hints[error.problem?.code ?? ''] })
      : error;
  }
}
