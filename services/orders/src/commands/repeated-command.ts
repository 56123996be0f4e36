import { unlessRepeated, type WriteRequest } from '@sanad/http';
import { Refusal } from '@sanad/refusals';
import type { Handling } from '../order/handling';
import type { HandlingList } from './command-definition';
import { type CommandContext, toProblem } from './order-commands';

/** What each command adds to an order, without the entries that were released, refused or withdrawn. Oldest first. */
const ACTIVE_ENTRIES: Record<HandlingList, (handling: Handling) => { id: string }[]> = {
  hold: ({ holds }) => holds,
  cancel: ({ requests }) => requests.filter(({ state }) => state !== 'rejected'),
  reship: ({ reships }) => reships.filter(({ withdrawn }) => !withdrawn),
  return: ({ returns }) => returns.filter(({ ended }) => ended !== 'rejected' && ended !== 'withdrawn'),
};

/** Refuses a repeat that has no key. The expected version does not stop a sender who reads the order again. */
export function addOnce<Result>(
  subject: HandlingList,
  write: WriteRequest,
  command: CommandContext,
  add: () => Result | Refusal,
): Promise<Result> {
  const { batch, request, context } = command;
  const ids = (): string[] => ACTIVE_ENTRIES[subject](context.handling).map(({ id }) => id);
  const rule = {
    store: request.store_id,
    subject,
    content: [request.order_id, request.action, request.body],
    idOf: () => ids().at(-1) as string,
    stands: (id: string) => ids().includes(id),
  };
  return unlessRepeated(batch.work.manager, write, rule, () => {
    const result = add();
    if (result instanceof Refusal) throw toProblem(command, result);
    return result;
  });
}
