/**
 * Aborts with `signal`, or after `ms`. Node 20 may collect an `AbortSignal.timeout` that only `AbortSignal.any`
 * refers to, and it then never fires. Here the timer holds on to it.
 */
export function withTimeout(signal: AbortSignal, ms: number): AbortSignal {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), ms).unref();
  return AbortSignal.any([signal, timeout.signal]);
}
