/** Aborts on SIGINT or SIGTERM. Repeats are absorbed, since npm forwards a Ctrl-C that the terminal has already sent. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => stop.abort());
  return stop.signal;
}
