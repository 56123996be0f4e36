const LETTERS = Array.from({ length: 26 }, (_unused, at) => String.fromCharCode(65 + at));

let codesByName: Map<string, string> | undefined;

function buildCodesByName(): Map<string, string> {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const names = ['en', 'ar'].flatMap((language) => {
    const regions = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
    return codes.map((code): [string, string] => [regions.of(code)?.toLowerCase() ?? '', code]);
  });
  return new Map([
    ...names,
    ['ksa', 'SA'],
    ['السعودية', 'SA'],
    ['uae', 'AE'],
    ['الإمارات', 'AE'],
    ['الامارات', 'AE'],
  ]);
}

/** An address gives its country by code, or by name in English or Arabic. Null for any other text. */
export function countryCodeOf(country: string | null | undefined): string | null {
  if (!country) return null;
  if (/^[a-z]{2}$/i.test(country)) return country.toUpperCase();
  codesByName ??= buildCodesByName();
  return codesByName.get(country.toLowerCase()) ?? null;
}
