import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAFEGUARDS } from './safeguards';

it.each(Object.values(SAFEGUARDS).flat())('finds the safeguard in %s exactly once', (file, safeguard) => {
  const code = readFileSync(join(__dirname, '../../dist', file), 'utf8');
  expect(code.match(new RegExp(safeguard, 'g'))).toHaveLength(1);
});
