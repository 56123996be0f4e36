import { unlessRepeated, type WriteRequest } from '@sanad/http';
import type { Handling } from '../order/handling';
import type { CommandContext } from './order-commands';

/** What each command adds to an order, as far as it has not been released, refused or withdrawn. Oldest first. */
const STANDING = {
  hold: ({ holds }) => holds,
  cancel: ({ requests }) => requests.filter(({ state }) => state !== 'rejected'),
  reship: ({ reships }) => reships.filter(({ withdrawn }) => !withdrawn),
  return: ({ returns }) => returns.filter(({ ended }) => ended !== 'rejected' && ended !== 'withdrawn'),
} satisfies Record<string, (handling: Handling) => { id: string }[]>;

/** For a command that adds one of those. The expected version does not stop a sender who reads the order again. */
export function addOnce<Result>(
  subject: keyof typeof STANDING,
  request: WriteRequest,
  { batch, request: asked, context: { handling } }: CommandContext,
  add: () => Result,
): Promise<Result> {
  const ids = (): string[] => STANDING[subject](handling).map(({ id }) => id);
  const rule = {
    store: asked.store_id,
    subject,
    content: [asked.order_id, asked.body],
    idOf: () => ids().at(-1) as string,
    stands: (id: string) => ids().includes(id),
  };
  return unlessRepeated(batch.work.manager, request, rule, add);
}
