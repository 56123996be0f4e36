import type { Money } from '@sanad/contracts';
import type { Permission } from '@sanad/http';
import { type Case, fulfillmentsOf, isCancelled, pendingIn } from './handling/handling';
import { isReleasable } from './handling/holds';
import { hasLeft, parcelsAsPacked, positionIn } from './handling/position';
import { whyUnreleasable } from './handling/release-rule';
import { returnableIn } from './handling/returns';
import { any, covers } from './handling/units';
import { currencyOf } from './journal/amounts';
import { tally } from './journal/tally';
import { Policy } from './policies';

/** Of each: holds, requests, reships and returns. Every event of an order lists them. */
const MAX_EACH = 50;

export interface CommandPolicy {
  address_change: boolean;
  /** An order's refunds past this sum need a second person. Null if none does. */
  refund_approval_above: Money | null;
}

export const COMMAND_POLICY = new Policy<CommandPolicy>('commands', {
  address_change: false,
  refund_approval_above: null,
});

export interface Refusal {
  why: string;
  /** A caller with the override permission may pass it. */
  overridable: boolean;
}

type Check = [applies: unknown, why: string, overridable?: true];

/** Those that can be overridden come last, so that an override never hides another. */
function firstOf(...checks: Check[]): Refusal | null {
  const [, why, overridable = false] = checks.find(([applies]) => applies) ?? [];
  return why === undefined ? null : { why, overridable };
}

const hasRoom = (list: unknown[], what: string): Check => [
  list.length >= MAX_EACH,
  `It has ${MAX_EACH} ${what}`,
];

const isOpen = ({ order }: Case): Check[] => [
  [isCancelled(order), 'It is cancelled'],
  [order.stop_reason === 'cancelling', 'It is being cancelled'],
];

const isNotClosed = ({ order }: Case): Check => [order.states.commercial === 'closed', 'It is closed'];

const takesRequest = (its: Case): Check[] => [
  ...isOpen(its),
  [!its.order.complete, 'It has not been read whole. Refresh it first'],
  [its.order.channel === null && !its.store.readable, 'Salla owns it, and Sanad has no token for the store'],
  [pendingIn(its.handling), 'Another cancel or address change is pending'],
  hasRoom(its.handling.requests, 'requests'),
];

/** Sanad can stop only what a warehouse of its own has packed. */
function hasNoOtherLabel({ order, handling, parcels }: Case): Check {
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

function hasAllLeft(its: Case): boolean {
  const { wanted, gone } = positionIn(its);
  return covers(gone, wanted);
}

function hasUnitsToCancel(its: Case): Check[] {
  const { gone } = positionIn(its);
  const { channel, stop_reason, status } = its.order;
  return [
    [hasAllLeft(its), ALL_LEFT],
    [hasLeft(its) && !any(gone), 'Part of it has left, and nobody has said which'],
    [
      channel !== null &&
        (stop_reason !== null || status === 'pending_inventory' || status === 'awaiting_payment'),
      'It is not confirmed. Cancel all of it',
    ],
  ];
}

interface Rule {
  permission: Permission;
  whyNot(its: Case, policy: CommandPolicy): Refusal | null;
}

/** What may be asked of an order. The API lists these, and each command is held to the same rule. */
export const COMMANDS = {
  hold: {
    permission: 'orders.hold',
    whyNot: (its) => firstOf(...isOpen(its), hasRoom(its.handling.holds, 'holds')),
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
    whyNot: (its) => {
      const why = whyUnreleasable(its);
      return firstOf([its.handling.released_at, 'It has been released already'], [why, why ?? '']);
    },
  },
  cancel: {
    permission: 'orders.cancel',
    whyNot: (its) =>
      firstOf(
        ...takesRequest(its),
        isNotClosed(its),
        [hasLeft(its) && hasAllLeft(its), ALL_LEFT],
        [hasLeft(its), 'Some of it has left. Cancel the rest by line, or open a return'],
        hasNoOtherLabel(its),
      ),
  },
  cancel_lines: {
    permission: 'orders.cancel',
    whyNot: (its) => firstOf(...takesRequest(its), ...hasUnitsToCancel(its), hasNoOtherLabel(its)),
  },
  change_address: {
    permission: 'orders.address',
    whyNot: (its, policy) =>
      firstOf(
        [!policy.address_change, "Address changes are off in the store's command policy"],
        ...takesRequest(its),
        isNotClosed(its),
        [hasLeft(its), 'It has left. If it comes back, reship it to the new address'],
        [its.order.salla_status?.slug === 'completed', 'Salla changes no address once an order is completed'],
        hasNoOtherLabel(its),
      ),
  },
  refund: {
    permission: 'refunds.ask',
    whyNot: ({ order, account }) => {
      const { captured, refundable } = tally(account, currencyOf(order));
      return firstOf(
        [!order.complete, 'It has not been read whole. Refresh it first'],
        [captured === 0, 'Nothing has been paid'],
        [refundable === 0, 'Nothing is known to be left of what was paid'],
      );
    },
  },
  reship: {
    permission: 'orders.reship',
    whyNot: (its) =>
      firstOf(
        ...isOpen(its),
        [!any(positionIn(its).gone), 'Nothing is known to have left'],
        hasRoom(its.handling.reships, 'reships'),
        [its.order.states.payment === 'refunded', 'It has been refunded', true],
      ),
  },
  open_return: {
    permission: 'returns.open',
    whyNot: (its) =>
      firstOf(
        [!any(returnableIn(its)), 'Nothing has left that is not in a return already'],
        hasRoom(its.handling.returns, 'returns'),
      ),
  },
} satisfies Record<string, Rule>;

export type CommandName = keyof typeof COMMANDS;

export const refusalOf = (name: CommandName, its: Case, policy: CommandPolicy): Refusal | null =>
  (COMMANDS[name] as Rule).whyNot(its, policy);

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];
