/** A fault loses data, leaks it or stops Sanad. A warning is a risk that somebody may have chosen. */
export type Diagnosis = { about: string; says: string } & (
  { is: 'ok' } | { is: 'warning' | 'fault'; fix: string }
);

type Check = [applies: unknown, is: 'warning' | 'fault', says: string, fix: string];

/** Those that apply; or, if none does, that all is well. */
export function diagnose(about: string, ifWell: string, ...findings: Check[]): Diagnosis[] {
  const found = findings
    .filter(([applies]) => applies)
    .map(([, is, says, fix]) => ({ about, is, says, fix }));
  return found.length > 0 ? found : [{ about, is: 'ok', says: ifWell }];
}

export const fault = (about: string, says: string, fix: string): Diagnosis[] => [
  { about, is: 'fault', says, fix },
];

export const isLocal = (host: string): boolean => /^(localhost|127\.[\d.]+|\[?::1\]?|\/.*)$/.test(host);
