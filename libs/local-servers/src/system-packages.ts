import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import which from 'which';

type Manager = 'apt-get' | 'dnf' | 'brew';

export interface SystemProgram<Found> {
  /** As a person would name it. */
  name: string;
  packages: Record<Manager, string[]>;
  find(): Found | null;
}

export const onPath = (program: string): string | null => which.sync(program, { nothrow: true });

/** Finds a program, installing it with the system's package manager if need be. On a terminal it asks first. */
export async function requireProgram<Found>(program: SystemProgram<Found>): Promise<Found> {
  const present = program.find();
  if (present !== null) return present;

  const manager = (['apt-get', 'dnf', 'brew'] as const).find(onPath);
  if (!manager) throw new Error(`${program.name} is missing. Install it with your system's package manager`);
  const steps = installSteps(manager, program.packages[manager]);
  const shown = steps.map((step) => step.join(' ')).join(' && ');
  const missing = (why: string): Error =>
    new Error(`${program.name} is missing, and ${why}. To install it: ${shown}`);

  if (process.stdin.isTTY && !(await agrees(`${program.name} is missing. Run "${shown}"? [Y/n] `))) {
    throw missing('you chose not to install it');
  }
  console.error(`Installing ${program.name}…`);
  for (const [command = '', ...args] of steps) {
    const { status, error } = spawnSync(command, args, { stdio: ['inherit', 2, 2] });
    if (status !== 0)
      throw missing(error ? `${command} could not be run; ask an administrator` : `${command} failed`);
  }
  const installed = program.find();
  if (installed === null) throw missing("your system's package does not provide it");
  return installed;
}

function installSteps(manager: Manager, packages: string[]): string[][] {
  const sudo = process.getuid?.() === 0 ? [] : ['sudo'];
  switch (manager) {
    case 'apt-get':
      return [
        [...sudo, 'apt-get', 'update', '-qq'],
        [
          ...sudo,
          'env',
          'DEBIAN_FRONTEND=noninteractive',
          'apt-get',
          'install',
          '-qq',
          '--no-install-recommends',
          ...packages,
        ],
      ];
    case 'dnf':
      return [[...sudo, 'dnf', 'install', '-y', ...packages]];
    case 'brew':
      return [['brew', 'install', ...packages]];
  }
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^(y|yes)?$/i.test((await terminal.question(question)).trim());
  } finally {
    terminal.close();
  }
}
