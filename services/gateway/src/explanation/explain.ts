import { type Caller, hasPermission, type Permission } from '@sanad/access';
import type { Order } from '@sanad/contracts';
import {
  type Discrepancy,
  fillCommand,
  STEPS,
  type StepText,
  type Wait,
  type WaitStep,
} from '@sanad/extracts';
import type { Language } from '@sanad/http';
import { RIYADH } from '@sanad/time';
import { type OrderDetails, type Translate, translatorFor } from './order-details';
import { FACTS_OF, PAYMENTS, STATUSES, SUMMARY } from './order-words';
import { type TimelineEntry, timelineOf } from './timeline';

export interface Pending extends Wait {
  on: StepText['on'];
  text: string;
}

export interface NextAction {
  description: string;
  /** Words in capitals are for the person to fill in. */
  command: string | null;
  permission: Permission | null;
  /** The caller has that permission. */
  allowed: boolean;
  discrepancy_id: string | null;
}

export interface Explanation {
  order_id: string;
  reference: string | null;
  /** To send with a command. */
  version: number | null;
  language: Language;
  timezone: string;
  summary: string;
  gaps: { service: string; text: string }[];
  /** The open ones, the worst first. */
  discrepancies: Discrepancy[];
  pending: Pending[];
  next_actions: NextAction[];
  /** What the order's rules and the caller's key allow now, whether or not it is called for. */
  allowed_commands: string[];
  timeline: TimelineEntry[];
}

const RANKS = Object.keys(STEPS);

/** Nobody is told to send goods out while something else is wrong, or may be. */
const SENDS_GOODS: WaitStep[] = ['release', 'confirmation', 'store_shipping', 'review', 'hold', 'resume'];
const FIXED_BY_SENDING =
  /^(warehouse_backlog|warehouse_overdue|may_have_shipped|order_on_hold|branch_unknown) |:step:hold/;
const KEEPS_GOODS_IN: WaitStep[] = ['restock', 'relocation'];

/** The kinds of discrepancy that are about each wait. */
const FINDINGS_OF: Partial<Record<WaitStep, string[]>> = {
  resume: ['order_on_hold', 'partly_shipped', 'payment_step_failed'],
  refund: ['refund_due'],
  payment_operation: ['payment_outcome_unknown'],
  relocation: ['relocation_stuck', 'relocation_needs_review'],
};

function stateOf({ id, reference, status, states, payments }: Order, translate: Translate): string {
  const isCashOnDelivery = states.payment === 'pending' && payments?.cod?.state === 'due';
  const goesWithoutSaying =
    states.payment === 'pending' && ['awaiting_payment', 'draft', 'cancelled'].includes(status);
  const payment = goesWithoutSaying
    ? ''
    : translate(SUMMARY.and) + translate(PAYMENTS[isCashOnDelivery ? 'cod' : states.payment]);
  return translate(SUMMARY.order, { name: reference ?? id, status: translate(STATUSES[status]) }) + payment;
}

const inMidSentence = (title: string): string =>
  title.replace(/^(?!Salla|Sanad)[A-Z]/, (first) => first.toLowerCase());

function summaryOf(
  orderId: string,
  { orders }: OrderDetails,
  context: Pick<Explanation, 'pending' | 'discrepancies' | 'gaps' | 'language'>,
  translate: Translate,
): string {
  const [[first], [worst]] = [context.pending, context.discrepancies];
  // An overdue workflow's own title says what is waited for.
  const waits = first && worst?.kind !== 'workflow_overdue' && translate(SUMMARY.waits, { what: first.text });
  const clauses = [
    waits,
    worst && translate(SUMMARY.attention, { why: inMidSentence(worst.title) }),
    orders && context.gaps.length > 0 && translate(SUMMARY.partial),
  ].filter(Boolean);
  const state = orders ? stateOf(orders.order, translate) : translate(SUMMARY.unread, { name: orderId });
  const rest = clauses.length === 0 && orders ? [translate(SUMMARY.clear)] : clauses;
  return `${[state, ...rest].join(context.language === 'ar' ? '، ' : '; ')}.`;
}

function actionsOf(
  orderId: string,
  { pending, discrepancies, gaps }: Pick<Explanation, 'pending' | 'discrepancies' | 'gaps'>,
  translate: Translate,
): Omit<NextAction, 'allowed'>[] {
  const sendsGoods = ({ kind, subject }: Discrepancy): boolean => FIXED_BY_SENDING.test(`${kind} ${subject}`);
  const isInDoubt =
    gaps.length > 0 ||
    discrepancies.some(
      (discrepancy) =>
        discrepancy.severity === 'serious' &&
        discrepancy.kind !== 'order_unacknowledged' &&
        !sendsGoods(discrepancy),
    ) ||
    pending.some(({ step }) => KEEPS_GOODS_IN.includes(step));
  // A wait that a discrepancy is about has that one's fix, which knows more.
  const isCovered = ({ step }: Wait): boolean =>
    discrepancies.some(
      ({ kind, subject }) => FINDINGS_OF[step]?.includes(kind) || subject.includes(`:step:${step}`),
    );
  return [
    ...gaps.slice(0, 1).map(() => ({
      description: translate(SUMMARY.mend),
      command: 'sanad status',
      permission: 'operate' as const,
      discrepancy_id: null,
    })),
    ...discrepancies
      .filter((discrepancy) => !isInDoubt || !sendsGoods(discrepancy))
      .map(({ id, proposed_fix: { description, command, permission } }) => ({
        description,
        command,
        permission,
        discrepancy_id: id,
      })),
    ...pending.flatMap((wait) => {
      const { next, command, permission = null } = STEPS[wait.step];
      if (!next || isCovered(wait) || (isInDoubt && SENDS_GOODS.includes(wait.step))) return [];
      const filled = command ? fillCommand(command, (name) => (name === 'order' ? orderId : wait.id)) : null;
      return { description: translate(next), command: filled, permission, discrepancy_id: null };
    }),
  ];
}

/** What happened to an order, who said so, what is pending, and what is safe to do next. */
export function explain(
  orderId: string,
  details: OrderDetails,
  caller: Caller,
  language: Language,
): Explanation {
  const translate = translatorFor(language);
  const { orders, inventory, shipments, reconciliation } = details;
  const gaps = (Object.keys(FACTS_OF) as (keyof OrderDetails)[])
    .filter((service) => details[service] === null)
    .map((service) => ({
      service,
      text: translate(SUMMARY.gap, { service, facts: translate(FACTS_OF[service]) }),
    }));
  const discrepancies = (reconciliation ?? [])
    .filter(({ state }) => state === 'open')
    .map((discrepancy): Discrepancy => ({ ...discrepancy, ...{ history: undefined } }))
    .sort((a, b) => Number(b.severity === 'serious') - Number(a.severity === 'serious'));
  const pending = [orders, inventory, shipments]
    .flatMap((timelineData) => timelineData?.waits ?? [])
    .sort((a, b) => RANKS.indexOf(a.step) - RANKS.indexOf(b.step))
    .map((wait) => ({
      ...wait,
      on: STEPS[wait.step].on,
      text: translate(STEPS[wait.step].what, { id: wait.id ?? '' }),
    }));
  const open = { gaps, discrepancies, pending };
  const actions = new Map(
    actionsOf(orderId, open, translate).map((action) => [
      `${action.description} ${action.command ?? ''}`,
      action,
    ]),
  );
  return {
    order_id: orderId,
    reference: orders?.order.reference ?? null,
    version: orders?.order.version ?? null,
    language,
    timezone: orders?.timezone ?? RIYADH,
    summary: summaryOf(orderId, details, { ...open, language }, translate),
    ...open,
    next_actions: [...actions.values()].map((action) => ({
      ...action,
      allowed: !action.permission || hasPermission(caller, action.permission),
    })),
    allowed_commands: (orders?.commands ?? []).flatMap(({ command, permission }) =>
      hasPermission(caller, permission) ? command : [],
    ),
    timeline: timelineOf(details, translate),
  };
}
