import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a generated file. With --check it only compares. @param {string} path @param {string} text */
export function writeGenerated(path, text) {
  const file = join(import.meta.dirname, '..', path);
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${path} is out of date: run \`npm run generate\``);
    process.exitCode = 1;
  }
}
