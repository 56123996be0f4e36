/** One figure against its target. */
export interface Score {
  /** Short enough for a chart's axis. */
  measure: string;
  target: string;
  measured: string;
  /** 1 or more if the target is met. */
  share: number;
}

export const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map((_, at) => (at === 0 ? '---' : '--:')));
}

export const atLeastTimes = (measure: string, target: number, ratio: number): Score => ({
  measure,
  target: `${target}×`,
  measured: `${ratio.toFixed(1)}×`,
  share: ratio / target,
});

export const atLeastPercent = (measure: string, target: number, ratio: number): Score => ({
  measure,
  target: `${target}%`,
  measured: `${(100 * ratio).toFixed(1)}%`,
  share: (100 * ratio) / target,
});

/** Bars stop here, so that a target that is passed by far leaves the others readable. */
const CHART_PERCENT = 150;

export function printScores(scores: Score[]): void {
  printHeader('Measure', 'Target', 'Measured', 'Met');
  for (const { measure, target, measured, share } of scores)
    printRow(measure, target, measured, share >= 1 ? 'Yes' : 'No');
  console.log(`
\`\`\`mermaid
xychart-beta horizontal
  x-axis ${JSON.stringify(scores.map(({ measure }) => measure))}
  y-axis "Percent of the target, cut off at ${CHART_PERCENT}" 0 --> ${CHART_PERCENT}
  bar ${JSON.stringify(scores.map(({ share }) => Math.min(CHART_PERCENT, Math.round(100 * share))))}
  line ${JSON.stringify(scores.map(() => 100))}
\`\`\``);
}
