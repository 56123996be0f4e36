import { escape, escapeId } from 'mysql2';

/** A dot is part of the name. */
export const id = (name: string): string => escapeId(name, true);

export const text = (value: string): string => escape(value);
