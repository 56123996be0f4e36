import type { Api, Route } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { ReasonField } from './fields';
import type { FormValues } from './form-values';
import type { Step } from './step';

type RouteWithReason = { [R in Route]: 'reason' extends keyof Api[R]['body'] ? R : never }[Route];

type OtherFields<R extends Route> = Omit<Api[R]['body'], 'reason'>;

interface Options<R extends Route> {
  fields?: ReactNode;
  /** The rest of the request's body. */
  terms?: (form: FormValues) => OtherFields<R>;
  isDangerous?: boolean;
}

/** `terms` is required if the route needs more than a reason. */
type OptionsArgument<R extends Route> =
  Record<string, never> extends OtherFields<R>
    ? [Options<R>?]
    : [Options<R> & Required<Pick<Options<R>, 'terms'>>];

/** The usual step: it asks for a reason, and posts it. */
export function postWithReason<R extends RouteWithReason>(
  route: R,
  path: Api[R]['path'],
  says: ReactNode,
  ...[options]: OptionsArgument<R>
): Step {
  const { fields, terms, isDangerous }: Options<R> = options ?? {};
  return {
    says,
    isDangerous,
    body: (
      <>
        {fields}
        <ReasonField />
      </>
    ),
    send: (form, write) =>
      write(
        route as 'GET /v1/me',
        { path, body: { reason: form.text('reason'), ...terms?.(form) } } as object,
      ),
  };
}
