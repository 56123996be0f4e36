import { escape, escapeId } from 'mysql2';
import type { Column } from '../dialect';

/** A dot is part of the name. */
export const id = (name: string): string => escapeId(name, true);

export const text = (value: string): string => escape(value);

export const keyAsText = ({ kind }: Column, expression: string): string =>
  kind === 'binary' ? `CONCAT('0x', HEX(${expression}))` : expression;

export function keyLiteral({ kind }: Column, value: string): string {
  if (kind === 'binary') return `X${text(value.slice(2))}`;
  // A quoted number may be compared as a float, in which neighbouring BIGINTs are equal.
  return kind === 'exact' && /^-?[\d.]+$/.test(value) ? value : text(value);
}
