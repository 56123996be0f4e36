/** `{name}` in a text stands for the parameter of that name. */
export interface RefusalText {
  en: string;
  ar: string;
}

type Entries<Texts> = { [Reason in keyof Texts]: Texts[Reason] & { status: number; code: string } };

/** Declares the reasons that share one HTTP status and one public error code. */
export const reasons = <const Texts extends Record<string, RefusalText>>(
  status: number,
  code: string,
  texts: Texts,
): Entries<Texts> =>
  Object.fromEntries(
    Object.entries(texts).map(([reason, text]) => [reason, { ...text, status, code }]),
  ) as Entries<Texts>;
