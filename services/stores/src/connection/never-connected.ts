const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT_ALTNAME_INVALID)$|CERT|^UNABLE_TO_VERIFY/;

/** Only a failure to connect shows that a request never left. */
export function neverConnected(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverConnected);
  const { code, syscall, cause } = Object(error) as { code?: unknown; syscall?: unknown; cause?: unknown };
  if (syscall === 'connect' || (typeof code === 'string' && NEVER_CONNECTED.test(code))) return true;
  return cause !== undefined && neverConnected(cause);
}
