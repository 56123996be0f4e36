const BAR_WIDTH = 24;

/** How often a line is written when stderr is a file or a pipe. */
const LINE_EVERY_MS = 10_000;

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3_600 ? `${(seconds / 3_600).toFixed(1)} h` : `${(seconds / 86_400).toFixed(1)} days`;
}

export function progressBar(share: number): string {
  const bar = '#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  return `[${bar}] ${Math.floor(share * 100)}%`;
}

/** Shows progress on stderr: one line that a terminal redraws, or elsewhere a plain line now and then. */
export function progressLine(): (line: string, isLast: boolean) => void {
  const { stderr } = process;
  let nextLineAt = 0;
  return (line, isLast) => {
    if (stderr.isTTY) {
      stderr.write(`\r${line.slice(0, (stderr.columns || Infinity) - 1)}\x1b[K${isLast ? '\n' : ''}`);
    } else if (isLast || Date.now() >= nextLineAt) {
      console.error(line);
      nextLineAt = Date.now() + LINE_EVERY_MS;
    }
  };
}
