import type { Instant } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { acceptRequest, rejectRequest } from '../fulfillment/handling/requests';
import type { ChangeRequest } from '../order/handling';
import type { RuleContext } from './command-definition';

/** The state of a cancel or an address change that has just been asked for. */
export const NEW_REQUEST = {
  state: 'pending',
  step: 'warehouse',
  detail: null,
  ended_at: null,
  recorded: 0,
  applied: 0,
} as const;

function findPending({ context }: RuleContext, id: string): ChangeRequest | Refusal {
  const request = context.handling.requests.find((candidate) => candidate.id === id);
  if (!request) return refuse('order_request_not_found', { id });
  return request.state === 'pending' ? request : refuse('request_not_pending', { state: request.state });
}

export function withdrawRequest(command: RuleContext, id: string): Refusal | undefined {
  const request = findPending(command, id);
  if (request instanceof Refusal) return request;
  if (request.step !== 'warehouse' && request.step !== 'owner') return refuse('request_already_sent');
  rejectRequest(command.context, request, `It was withdrawn: ${command.stamp().reason}`);
}

/** A person says whether Salla applied a request. `sentAt` is when Sanad sent it. */
export function reviewRequest(
  command: RuleContext,
  id: string,
  { applied, reason }: { applied: boolean; reason: string },
  sentAt?: Instant,
): Refusal | undefined {
  const request = findPending(command, id);
  if (request instanceof Refusal) return request;
  if (request.step !== 'person') return refuse('request_outcome_pending');
  // If the person were wrong, an order that Salla still shows as open would go to the warehouse again.
  if (applied && request.kind === 'cancel')
    return refuse('cancel_cannot_be_confirmed_by_hand', { field: 'applied' });
  if (applied) acceptRequest(command.context, request, sentAt);
  else rejectRequest(command.context, request, `Salla did not apply it: ${reason}`);
}
