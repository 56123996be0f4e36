// Preloaded into each process of a run that is to go without a safeguard.
import { Module } from 'node:module';
import { type Safeguard, SAFEGUARDS } from './safeguards';

const loader = Module.prototype as unknown as { _compile: (source: string, file: string) => unknown };
const compile = loader._compile;

loader._compile = function (source, file) {
  let edited = source;
  for (const [name, safeguard, without] of SAFEGUARDS[process.env.TORTURE_WITHOUT as Safeguard]) {
    if (!file.endsWith(name)) continue;
    if (!safeguard.test(edited)) throw new Error(`${name} no longer has ${String(safeguard)}`);
    edited = edited.replace(safeguard, without);
  }
  return compile.call(this, edited, file);
};
