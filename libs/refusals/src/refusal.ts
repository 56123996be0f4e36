import { CATALOG } from './all-catalogs';

/** Why a request was refused. Several reasons can share one error code. */
export type Reason = keyof typeof CATALOG;

export type RefusalParams = Record<string, string | number>;

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;

/** The parameters that a reason's texts name. Any refusal may also name the request's `field` that caused it. */
export type ParamsOf<R extends Reason> = Record<
  NamesIn<(typeof CATALOG)[R]['en' | 'ar']>,
  string | number
> & { field?: string };

/** A reason without parameters needs no second argument. `extras` are further members of the API's reply. */
export type RefusalArguments<R extends Reason> = [NamesIn<(typeof CATALOG)[R]['en' | 'ar']>] extends [never]
  ? [params?: ParamsOf<R>, extras?: object]
  : [params: ParamsOf<R>, extras?: object];

export const isReason = (text: string | undefined): text is Reason =>
  text !== undefined && Object.hasOwn(CATALOG, text);

export const refusalText = (reason: Reason, params: RefusalParams, language: 'en' | 'ar'): string =>
  CATALOG[reason][language].replace(/\{(\w+)\}/g, (_placeholder, name: string) => String(params[name] ?? ''));

/** A rule's answer when it does nothing. Rules return it, and a controller turns it into an HTTP problem. */
export class Refusal {
  constructor(
    readonly reason: Reason,
    readonly params: RefusalParams,
    readonly extras: object,
  ) {}

  get code(): string {
    return CATALOG[this.reason].code;
  }

  get status(): number {
    return CATALOG[this.reason].status;
  }

  /** The message in English. */
  get detail(): string {
    return refusalText(this.reason, this.params, 'en');
  }
}

export function refuse<R extends Reason>(reason: R, ...[params, extras]: RefusalArguments<R>): Refusal {
  return new Refusal(reason, params ?? {}, extras ?? {});
}
