// Preloaded into each process of a run that is to go without a safeguard.
import { Module } from 'node:module';
import { type Safeguard, SAFEGUARDS } from './safeguards';

// Resolving each file fails the run if one has moved. Otherwise the run would keep its safeguard, and say nothing.
const edits = SAFEGUARDS[process.env.TORTURE_WITHOUT as Safeguard].map(([name, safeguard, without]) => ({
  path: require.resolve(`../../${name}`),
  safeguard,
  without,
}));

const loader = Module.prototype as unknown as { _compile: (source: string, file: string) => unknown };
const compile = loader._compile;

loader._compile = function (source, file) {
  let edited = source;
  for (const { path, safeguard, without } of edits) {
    if (file !== path) continue;
    if (!safeguard.test(edited)) throw new Error(`${path} no longer has ${String(safeguard)}`);
    edited = edited.replace(safeguard, without);
  }
  return compile.call(this, edited, file);
};
