export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  // fetch says only "fetch failed".
  if (error instanceof TypeError && error.cause) return messageOf(error.cause);
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}
