import { createInterface } from 'node:readline/promises';

/** Asks on a terminal. With nobody there to ask, the answer is no. */
export async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question(`${question} [y/N] `);
  terminal.close();
  return /^\s*(y|yes|نعم)\s*$/i.test(answer);
}

/** For a change that has just been shown. */
export async function goesAhead({ yes, json }: { yes?: boolean; json?: boolean }): Promise<boolean> {
  if (yes ?? (!json && (await agrees('Go ahead?')))) return true;
  if (!json) console.log('Nothing was changed. Add --yes to go ahead without being asked.');
  return false;
}
