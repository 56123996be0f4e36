import type { ReactNode } from 'react';
import type { Entries } from './entries';
import { ReasonField } from './fields';
import type { Step } from './step';

interface More {
  fields?: ReactNode;
  /** What is sent beside the reason. */
  terms?: (entries: Entries) => object;
  isGrave?: boolean;
}

/** The usual step: a POST that takes a reason. */
export const reasoned = (path: string, says: ReactNode, { fields, terms, isGrave }: More = {}): Step => ({
  says,
  isGrave,
  body: (
    <>
      {fields}
      <ReasonField />
    </>
  ),
  send: (entries, write) => write(path, { reason: entries.text('reason'), ...terms?.(entries) }),
});
