// Builds what @sanad/contracts ships into contracts/dist.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { asyncApiOf } from './asyncapi.mjs';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'contracts', 'dist');
rmSync(dist, { recursive: true, force: true });
execFileSync(join(root, 'node_modules/.bin/tsc'), ['-p', join(root, 'contracts', 'tsconfig.pack.json')], {
  stdio: ['ignore', 2, 2],
});

const contracts = createRequire(import.meta.url)(dist);
writeFileSync(join(dist, 'asyncapi.json'), JSON.stringify(asyncApiOf(contracts), null, 1));
