import { createInterface } from 'node:readline/promises';

export const canAsk = (): boolean => process.stdin.isTTY && process.stdout.isTTY;

export async function ask(question: string): Promise<string> {
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question(`${question} `);
  terminal.close();
  return answer.trim();
}

/** Asks on a terminal. With nobody there to ask, the answer is no. */
export async function agrees(question: string): Promise<boolean> {
  return canAsk() && /^(y|yes|نعم)$/i.test(await ask(`${question} [y/N]`));
}

/** For a change that has just been shown. */
export async function goesAhead({ yes, json }: { yes?: boolean; json?: boolean }): Promise<boolean> {
  if (yes ?? (!json && (await agrees('Go ahead?')))) return true;
  if (!json) console.log('Nothing was changed. Add --yes to go ahead without being asked.');
  return false;
}
