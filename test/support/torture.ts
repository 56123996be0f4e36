import { NodeProcess } from '@sanad/testing';

export async function torture(flags) {
  const run = new NodeProcess(['dist/test/torture/main.js', ...flags.split(' ')]);
  return { code: await run.exited, printed: run.stdout + run.stderr };
}
