import type { Amount, Instant } from '@sanad/contracts';
import { InvalidMoney, parseAmount } from '@sanad/money';
import { parse } from 'json-custom-numbers';
import { parseSallaTime } from './salla-time';

export const MAX_NESTING = 64;

const UTF8 = new TextDecoder();
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** A number with an exponent has been through a float, and has lost digits. */
const ID = /^(?!\d+e-?\d+$)\w[\w-]{0,63}$/i;

export class TooDeeplyNested extends Error {}

/** The message names the field at fault and never quotes a value, which may be a token or a customer's. */
export class Untranslatable extends Error {}

/** No id or amount passes through a float. Some programs save 12 as 12.0, which is the same id or phone number. */
const numberAsText = (_key: unknown, digits: string): string =>
  digits.endsWith('.0') ? digits.slice(0, -2) : digits;

export function parsePayload(body: Buffer): Payload {
  try {
    return new Payload(parse(UTF8.decode(body), undefined, numberAsText, MAX_NESTING));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (error.message.startsWith('JSON structure too deeply nested')) throw new TooDeeplyNested();
    // The parser's message quotes the text around the fault; keep only the position.
    const position = /At position (\d+)/.exec(error.message)?.[1];
    throw new Untranslatable(`The body is not JSON${position ? `: it breaks at character ${position}` : ''}`);
  }
}

/** Null if `read` refuses its payload, so that one unreadable row spoils no other. */
export function unlessUnreadable<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof Untranslatable) return null;
    throw error;
  }
}

/** Null for a reply that is an HTML page, or JSON that was cut off. */
export function readJson(body: string): Payload | null {
  try {
    return parsePayload(Buffer.from(body));
  } catch (error) {
    if (error instanceof Untranslatable || error instanceof TooDeeplyNested) return null;
    throw error;
  }
}

/**
 * A place in a Salla payload. Salla spells "nothing" as null, false, "", [], {} or no key at all, in place of
 * any type; every reader here gives null for those. What an order cannot do without (its ids, time, amounts
 * and quantities) is refused by path if unreadable. Anything else is then absent, and holds nothing up.
 */
export class Payload {
  constructor(
    private readonly value: unknown,
    private readonly parent?: Payload,
    private readonly key = '',
  ) {}

  get isEmpty(): boolean {
    const { value } = this;
    if (typeof value === 'string') return value.trim() === '';
    if (typeof value !== 'object') return value === undefined || value === false;
    return value === null || Object.keys(value).length === 0;
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  get isObject(): boolean {
    return typeof this.value === 'object' && this.value !== null && !this.isList;
  }

  at(key: string): Payload {
    return new Payload(this.isObject ? (this.value as Record<string, unknown>)[key] : undefined, this, key);
  }

  /** This object, with a part that came in another reply. */
  with(key: string, part: Payload): Payload {
    return new Payload({ ...(this.value as object), [key]: part.value }, this.parent, this.key);
  }

  or(other: Payload): Payload {
    return this.isEmpty ? other : this;
  }

  /** PHP writes a list that has lost an element as an object, keyed by the remaining indexes. */
  list(): Payload[] {
    if (!this.isList && !this.isObject) return [];
    return Object.values(this.value as object).map((value, index) => new Payload(value, this, String(index)));
  }

  keys(): string[] {
    return this.isObject ? Object.keys(this.value as object) : [];
  }

  /** Free text never stops an order: what PostgreSQL and Avro cannot hold becomes U+FFFD. */
  text(): string | null {
    if (typeof this.value !== 'string') return null;
    return this.value.trim().replace(UNSTORABLE, '\uFFFD') || null;
  }

  /** Salla also uses 0 for an id that it has not issued. */
  id(): string | null {
    const text = this.text();
    return text !== null && text !== '0' && ID.test(text) ? text : null;
  }

  requiredId(): string {
    return this.id() ?? this.refuse(this.isEmpty ? 'is missing' : 'is not an id');
  }

  flag(): boolean | null {
    if (typeof this.value === 'boolean') return this.value;
    const text = this.text() ?? '';
    return /^(true|false|1|0)$/.test(text) ? text === 'true' || text === '1' : null;
  }

  count(): number | null {
    const text = this.scalar();
    if (text === null) return null;
    return /^\d{1,9}(\.0+)?$/.test(text) ? Number(text) : this.refuse('is not a whole number of units');
  }

  /** A quantity that is not whole, such as 0.5 of a weighed item. Null for any other value. */
  fraction(): string | null {
    return /^\d{1,9}\.\d{0,19}[1-9](?=0*$)/.exec(this.text() ?? '')?.[0] ?? null;
  }

  /** 15, "15" and "15.00" all give "15.00". */
  percent(): string | null {
    const [, whole, fraction = ''] = /^(\d{1,3})(?:\.(\d{1,20}))? ?%?$/.exec(this.text() ?? '') ?? [];
    return whole === undefined ? null : `${Number(whole)}.${fraction.replace(/0+$/, '').padEnd(2, '0')}`;
  }

  /** `{amount, currency}`, or a bare number in the order's currency. */
  amount(orderCurrency: string | null): Amount | null {
    const text = (this.isObject ? this.at('amount') : this).scalar();
    if (text === null) return null;
    const currency = this.at('currency').text() ?? orderCurrency ?? this.refuse('has no currency');
    try {
      return parseAmount(text, currency.toUpperCase());
    } catch (error) {
      if (error instanceof InvalidMoney) this.refuse(error.message);
      throw error;
    }
  }

  /** Null if absent or unreadable. */
  timeIfReadable(): Instant | null {
    const text = (this.isObject ? this.at('date') : this).text();
    return text === null ? null : parseSallaTime(text, this.at('timezone').text());
  }

  time(): Instant | null {
    if ((this.isObject ? this.at('date') : this).isEmpty) return null;
    return this.timeIfReadable() ?? this.refuse('is not a date and time');
  }

  refuse(reason: string): never {
    throw new Untranslatable(`${this.path() || 'The body'} ${reason}`);
  }

  private scalar(): string | null {
    if (this.isEmpty) return null;
    return typeof this.value === 'string' ? this.value.trim() : this.refuse('is not a number or text');
  }

  private path(): string {
    return [this.parent?.path(), this.key].filter(Boolean).join('.');
  }
}
