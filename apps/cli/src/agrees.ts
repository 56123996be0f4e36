import { createInterface } from 'node:readline/promises';

/** Asks on a terminal. With nobody there to ask, the answer is no. */
export async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question(`${question} [y/N] `);
  terminal.close();
  return /^\s*(y|yes|نعم)\s*$/i.test(answer);
}
