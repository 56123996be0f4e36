import { readFileSync } from 'node:fs';

/** Each shell block of a page, with the block of output that follows it, if one does. */
export const shellBlocksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/```sh\n([^]+?)```(?:\n\n```text\n([^]+?)```)?/g)].map(
    ([, script, shown = '']) => ({ script, shown }),
  );
