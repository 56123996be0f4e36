import fc from 'fast-check';

/** What has broken some parser, database or format. */
const NASTY_TEXTS = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '\u202e',
    '__proto__',
    'constructor',
    '"',
    '%',
    'x'.repeat(3_000),
    '٠٥',
  ],
  ...[
    '-0',
    '-1',
    '1e400',
    '1e-400',
    '0.005',
    '2147483648',
    '9007199254740993',
    '9'.repeat(30),
    'NaN',
    '0x10',
  ],
  ...['0000-00-00 00:00:00', '0001-01-01', '9999-12-31 23:59:59', '2026-02-30', '2026-03-01T24:00:00+99:99'],
  ...[
    '1000-01-01 00:00:00',
    '8999-12-31T23:59:59-23:59',
    '/Date(9999999999999)/',
    'Asia/Nowhere',
    'XXX',
    'JPY',
  ],
];

export const nastyText: fc.Arbitrary<string> = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...NASTY_TEXTS) },
  fc.string({ unit: 'binary', maxLength: 12 }),
);

const nastyJson = fc.oneof(
  { weight: 4, arbitrary: nastyText.map((text) => JSON.stringify(text)) },
  {
    weight: 2,
    arbitrary: fc.constantFrom(...NASTY_TEXTS.filter((text) => /^-?\d[\d.]*(e-?\d+)?$/.test(text))),
  },
  fc.constantFrom('null', 'true', '[]', '{}', '[null]', '[[]]', '[{}]'),
  fc.json({ maxDepth: 2 }),
);

const MARK = '@mangled';

function* placesIn(value: unknown): Generator<[Record<string, unknown>, string]> {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    yield [value as Record<string, unknown>, key];
    yield* placesIn(part);
  }
}

/** A good document with up to three of its values, at any depth, replaced or left out. */
export function mangledJson(documents: string[]): fc.Arbitrary<string> {
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.option(nastyJson)), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.constantFrom(...documents), edits).map(([document, some]) => {
    const root: unknown = JSON.parse(document);
    const places = [...placesIn(root)];
    for (const [at, [pick, json]] of some.entries()) {
      const [parent, key] = places[pick % places.length] ?? [{}, ''];
      parent[key] = json === null ? undefined : MARK + String(at);
    }
    return JSON.stringify(root).replace(
      /"@mangled(\d)"/g,
      (_mark, at: string) => some[Number(at)]?.[1] ?? '',
    );
  });
}

/** A good text with up to three stretches replaced. */
export function mangledText(texts: string[]): fc.Arbitrary<string> {
  const insert = fc.oneof(nastyText, fc.stringMatching(/^[\d:+./,;"\n TZe-]{0,3}$/));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(4), insert), { maxLength: 3 });
  return fc.tuple(fc.constantFrom(...texts), edits).map(([text, some]) =>
    some.reduce((edited, [pick, length, inserted]) => {
      const at = pick % (edited.length + 1);
      return edited.slice(0, at) + inserted + edited.slice(at + length);
    }, text),
  );
}
