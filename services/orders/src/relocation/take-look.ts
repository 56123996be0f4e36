import type { Cover } from '../routing/cover';
import type { Command, Look, Plan, Sighting } from './relocation';

export function lookOf(
  { intent, subject }: Command,
  { units }: Plan,
  allocation: Sighting,
  cover: Cover | null,
): Look {
  const needs = cover?.needsOf(subject, units);
  if (!cover || !(needs instanceof Map)) return { allocation, stock: null };
  const now = new Date().toISOString();
  const [source, destination] = [
    cover.snapshot(needs, intent.source, now),
    cover.snapshot(needs, intent.destination, now),
  ];
  return { allocation, stock: { source, destination } };
}
