import type { Permission } from '@sanad/access';
import { isReleasable } from '../fulfillment/handling/holds';
import type { OrderContext } from '../fulfillment/handling/order-context';
import { cannotReleaseReason } from '../fulfillment/handling/release-rule';
import { returnableIn } from '../fulfillment/handling/returns';
import { hasLeft, parcelsAsPacked, unitPositionsIn } from '../fulfillment/handling/unit-positions';
import type { CommandPolicy } from '../order/command-policy';
import { fulfillmentsOf, isCancelled, pendingRequestOf } from '../order/handling';
import { covers, hasUnits } from '../order/units';
import { currencyOf } from '../payments/journal/amounts';
import { journalTotals } from '../payments/journal/journal-totals';

/** Of each: holds, requests, reships and returns. Every event of an order lists them. */
const MAX_EACH = 50;

export interface CommandBlock {
  why: string;
  /** A caller with the override permission may pass it. */
  overridable: boolean;
}

type Check = [applies: unknown, why: string, overridable?: true];

/** Those that can be overridden come last, so that an override never hides another. */
function firstOf(...checks: Check[]): CommandBlock | null {
  const [, why, overridable = false] = checks.find(([applies]) => applies) ?? [];
  return why === undefined ? null : { why, overridable };
}

const hasRoom = (list: unknown[], what: string): Check => [
  list.length >= MAX_EACH,
  `It has ${MAX_EACH} ${what}`,
];

const isOpen = ({ order }: OrderContext): Check[] => [
  [isCancelled(order), 'It is cancelled'],
  [order.stop_reason === 'cancelling', 'It is being cancelled'],
];

const isNotClosed = ({ order }: OrderContext): Check => [
  order.states.commercial === 'closed',
  'It is closed',
];

const takesRequest = (context: OrderContext): Check[] => [
  ...isOpen(context),
  [!context.order.complete, 'It has not been read whole. Refresh it first'],
  [
    context.order.channel === null && !context.store.readable,
    'Salla owns it, and Sanad has no token for the store',
  ],
  [pendingRequestOf(context.handling), 'Another cancel or address change is pending'],
  hasRoom(context.handling.requests, 'requests'),
];

/** Sanad can stop only what a warehouse of its own has packed. */
function hasNoOtherLabel({ order, handling, parcels }: OrderContext): Check {
  const packed = fulfillmentsOf(handling).flatMap(({ packages }) => packages);
  const isOurs = (id: string): boolean => packed.some(({ label }) => !label || label.shipment_id === id);
  const isLabelled =
    parcels.length === 0
      ? order.states.shipping === 'label_created' && packed.length === 0
      : parcelsAsPacked(parcels, handling).own.some(
          ({ id, direction, status }) =>
            direction === 'outbound' && status === 'label_created' && !isOurs(id),
        );
  return [isLabelled, 'It has a label that Sanad did not ask for, so somebody may be about to ship it', true];
}

const ALL_LEFT = 'All of it has left. Open a return';

function hasAllLeft(context: OrderContext): boolean {
  const { wanted, gone } = unitPositionsIn(context);
  return covers(gone, wanted);
}

function hasUnitsToCancel(context: OrderContext): Check[] {
  const { gone } = unitPositionsIn(context);
  const { channel, stop_reason, status } = context.order;
  return [
    [hasAllLeft(context), ALL_LEFT],
    [hasLeft(context) && !hasUnits(gone), 'Part of it has left, and nobody has said which'],
    [
      channel !== null &&
        (stop_reason !== null || status === 'pending_inventory' || status === 'awaiting_payment'),
      'It is not confirmed. Cancel all of it',
    ],
  ];
}

interface Rule {
  permission: Permission;
  whyNot(context: OrderContext, policy: CommandPolicy): CommandBlock | null;
}

/** What may be asked of an order. The API lists these, and each command is held to the same rule. */
export const COMMANDS = {
  hold: {
    permission: 'orders.hold',
    whyNot: (context) => firstOf(...isOpen(context), hasRoom(context.handling.holds, 'holds')),
  },
  release: {
    permission: 'orders.hold',
    whyNot: ({ handling: { holds }, order }) =>
      firstOf(
        [
          holds.length === 0,
          order.status === 'on_hold' ? 'Its placement is on hold. Resume it' : 'It has no hold',
        ],
        [!holds.some(isReleasable), 'Its hold takes an override of the fulfillment'],
      ),
  },
  fulfill: {
    permission: 'orders.fulfill',
    whyNot: (context) => {
      const why = cannotReleaseReason(context);
      return firstOf([context.handling.released_at, 'It has been released already'], [why, why ?? '']);
    },
  },
  cancel: {
    permission: 'orders.cancel',
    whyNot: (context) =>
      firstOf(
        ...takesRequest(context),
        isNotClosed(context),
        [hasLeft(context) && hasAllLeft(context), ALL_LEFT],
        [hasLeft(context), 'Some of it has left. Cancel the rest by line, or open a return'],
        hasNoOtherLabel(context),
      ),
  },
  cancel_lines: {
    permission: 'orders.cancel',
    whyNot: (context) =>
      firstOf(...takesRequest(context), ...hasUnitsToCancel(context), hasNoOtherLabel(context)),
  },
  change_address: {
    permission: 'orders.address',
    whyNot: (context, policy) =>
      firstOf(
        [!policy.address_change, "Address changes are off in the store's command policy"],
        ...takesRequest(context),
        isNotClosed(context),
        [hasLeft(context), 'It has left. If it comes back, reship it to the new address'],
        [
          context.order.salla_status?.slug === 'completed',
          'Salla changes no address once an order is completed',
        ],
        hasNoOtherLabel(context),
      ),
  },
  refund: {
    permission: 'refunds.ask',
    whyNot: ({ order, journal }) => {
      const { captured, refundable } = journalTotals(journal, currencyOf(order));
      return firstOf(
        [!order.complete, 'It has not been read whole. Refresh it first'],
        [captured === 0, 'Nothing has been paid'],
        [refundable === 0, 'Nothing is known to be left of what was paid'],
      );
    },
  },
  reship: {
    permission: 'orders.reship',
    whyNot: (context) =>
      firstOf(
        ...isOpen(context),
        [!hasUnits(unitPositionsIn(context).gone), 'Nothing is known to have left'],
        hasRoom(context.handling.reships, 'reships'),
        [context.order.states.payment === 'refunded', 'It has been refunded', true],
      ),
  },
  open_return: {
    permission: 'returns.open',
    whyNot: (context) =>
      firstOf(
        [!hasUnits(returnableIn(context)), 'Nothing has left that is not in a return already'],
        hasRoom(context.handling.returns, 'returns'),
      ),
  },
} satisfies Record<string, Rule>;

export type CommandName = keyof typeof COMMANDS;

export const refusalOf = (
  name: CommandName,
  context: OrderContext,
  policy: CommandPolicy,
): CommandBlock | null => (COMMANDS[name] as Rule).whyNot(context, policy);

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];
