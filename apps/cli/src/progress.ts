const BAR_WIDTH = 24;

/** Where progress goes to a file or a pipe. */
const LINE_EVERY_MS = 10_000;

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
