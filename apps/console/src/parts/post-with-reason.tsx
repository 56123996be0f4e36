import type { ReactNode } from 'react';
import { ReasonField } from './fields';
import type { FormValues } from './form-values';
import type { Step } from './step';

interface Extras {
  fields?: ReactNode;
  /** What is sent beside the reason. */
  terms?: (form: FormValues) => object;
  isDangerous?: boolean;
}

/** The usual step: a POST that takes a reason. */
export const postWithReason = (
  path: string,
  says: ReactNode,
  { fields, terms, isDangerous }: Extras = {},
): Step => ({
  says,
  isDangerous,
  body: (
    <>
      {fields}
      <ReasonField />
    </>
  ),
  send: (form, write) => write(path, { reason: form.text('reason'), ...terms?.(form) }),
});
