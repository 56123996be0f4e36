import { hash } from 'node:crypto';

/** The same seed gives the same draws. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string | number) {}

  /** From 0 up to, but not including, `bound`. */
  below(bound: number): number {
    const bits = hash('md5', `${this.seed} ${this.draws++}`, 'buffer').readUIntBE(0, 6);
    return Math.floor((bits / 2 ** 48) * bound);
  }

  chance(probability: number): boolean {
    return this.below(1e9) < probability * 1e9;
  }

  pick<T>(choices: readonly T[]): T {
    const choice = choices[this.below(choices.length)];
    if (choice === undefined) throw new Error('There is nothing to pick from');
    return choice;
  }
}
