import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './sanad';

/** Loaded before Sanad. The file holds the clock's error in milliseconds. */
const preload = (file) => `
  const { readFileSync } = require('node:fs');
  const Real = Date;
  let [error, readAt] = [0, -Infinity];
  const now = () => {
    if (performance.now() - readAt > 20) [error, readAt] = [Number(readFileSync(${JSON.stringify(file)}, 'utf8')), performance.now()];
    return Real.now() + error;
  };
  globalThis.Date = new Proxy(Real, {
    construct: (_target, values, type) => Reflect.construct(Real, values.length > 0 ? values : [now()], type),
    get: (_target, name) => (name === 'now' ? now : Real[name]),
  });`;

/** The wall clock of the processes that are given `env`. The machine's own is left alone. */
export class WrongClock {
  private readonly file = join(scratchFolder(), 'error');
  readonly env = { NODE_OPTIONS: `--require ${this.file}.js` };

  constructor() {
    this.set(0);
    writeFileSync(`${this.file}.js`, preload(this.file));
  }

  set(errorMs) {
    writeFileSync(`${this.file}.new`, String(errorMs));
    renameSync(`${this.file}.new`, this.file);
  }
}
