import { t } from './language';
import { NAME_WORDS } from './name-words';
import { STATE_WORDS } from './state-words';

export type StateCode = keyof typeof STATE_WORDS;

/** A code that the API adds fails the type check until it has its words. */
export type Code = StateCode | keyof typeof NAME_WORDS;

const WORDS = new Map(
  Object.entries({ ...NAME_WORDS, ...STATE_WORDS }).map(([code, [en, ar]]) => [code, t(en, ar)]),
);

/** For what the API leaves open, such as an actor or a payment method. */
export const termOrItself = (text: string): string => WORDS.get(text) ?? text;

export const term: (code: Code) => string = termOrItself;

/** One option of a select or a radio group. */
export interface Choice<Value extends string = string> {
  value: Value;
  label: string;
}

export const choicesOf = <Value extends Code>(codes: readonly Value[]): Choice<Value>[] =>
  codes.map((value) => ({ value, label: term(value) }));
