// `npm run torture`. docs/reliability.md has the method.
import { Command, InvalidArgumentError, Option } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Plan, Run } from './run';
import { SAFEGUARDS } from './safeguards';
import { Tally } from './tally';

const between = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

async function torture(options: Omit<Plan, 'bus'> & Partial<Plan> & { count: number }): Promise<void> {
  const totals = { inputs: new Tally(), faults: new Tally(), outcomes: new Tally() };
  const failed: number[] = [];
  for (let seed = options.seed; seed < options.seed + options.count; seed++) {
    const { seconds, without, bus = seed % 5 === 0 ? 'kafka' : 'embedded' } = options;
    const [folder, start] = [mkdtempSync(join(tmpdir(), 'sanad-torture-')), Date.now()];
    const run = new Run({ seed, bus, seconds, without }, folder);
    await run.play();
    const hasFailed = run.failures.length > 0;
    console.log(
      `seed ${seed} on ${bus} ${hasFailed ? 'FAILED' : 'passed'} in ${Math.round((Date.now() - start) / 1000)} s`,
    );
    for (const part of ['inputs', 'faults', 'outcomes'] as const)
      for (const [name, count] of Object.entries(run[part].counts)) totals[part].add(name, count);
    if (!hasFailed) {
      rmSync(folder, { recursive: true });
      continue;
    }
    failed.push(seed);
    const flags = `--seed ${seed} --bus ${bus} --seconds ${seconds}${without ? ` --without ${without}` : ''}`;
    for (const failure of run.failures) console.log(`  ${failure}`);
    console.log(`  Its logs and databases are in ${folder}. Again: npm run torture -- ${flags}`);
  }
  for (const [part, tally] of Object.entries(totals)) console.log(`${part}: ${tally.toString()}`);
  console.log(`${options.count - failed.length} of ${options.count} seeds passed`);
  process.exitCode = failed.length > 0 ? 1 : 0;
}

void new Command('npm run torture --')
  .description(
    'Runs Sanad against the simulator under faults, and has an independent judge check the outcome',
  )
  .requiredOption('--seed <n>', 'fixes the workload, the faults and how Salla is read', between(0, 1e9))
  .option('--count <n>', 'runs this many seeds, from that one on', between(1, 1_000), 1)
  .option('--seconds <n>', 'of traffic and faults', between(10, 600), 40)
  .addOption(
    new Option('--bus <bus>', 'by default, Kafka for every fifth seed').choices(['embedded', 'kafka']),
  )
  .addOption(
    new Option('--without <safeguard>', 'cuts one out, to show that the judge can fail').choices(
      Object.keys(SAFEGUARDS),
    ),
  )
  .action(torture)
  .parseAsync();
