import type { Random } from '@sanad/salla-simulator';

/** From one shuffled deck after another, so that even a short run has some of each. */
export function deal<Card>(deck: readonly Card[], count: number, random: Random): Card[] {
  const dealt: Card[] = [];
  while (dealt.length < count) {
    const left = [...deck];
    while (left.length > 0) dealt.push(...left.splice(random.below(left.length), 1));
  }
  return dealt.slice(0, count);
}
