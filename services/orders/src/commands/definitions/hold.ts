import { IsUuid, OptionalField } from '@sanad/http';
import { refuse } from '@sanad/refusals';
import { isReleasable, placeHold, releaseHold } from '../../fulfillment/handling/holds';
import { Versioned } from '../../order/request-fields';
import { checkNotCancelled, checkRoom } from '../checks';
import type { CommandDefinition } from '../command-definition';

export const hold = {
  permission: 'orders.hold',
  route: 'hold',
  label: { en: 'Hold', ar: 'علّق الطلب' },
  description: {
    en: 'Keeps the order from the warehouse, and stops a warehouse that has it. Nothing changes in Salla.',
    ar: 'يمنع إرسال الطلب إلى المستودع، ويوقف تجهيزه إن بدأ. ولا يتغير شيء في سلة.',
  },
  check: ({ context }) => checkNotCancelled(context) ?? checkRoom(context, 'holds'),
  handler: {
    body: Versioned,
    addsTo: () => 'hold',
    apply(command): undefined {
      const { reason, actor } = command.stamp();
      placeHold(command.context, 'manual', reason, actor);
    },
  },
} satisfies CommandDefinition;

class Release extends Versioned {
  @OptionalField(IsUuid()) hold_id?: string;
}

export const release = {
  permission: 'orders.hold',
  route: 'release',
  label: { en: 'Release the hold', ar: 'ارفع التعليق' },
  description: {
    en: 'Lifts a hold. A short pick or a refused label is then tried again.',
    ar: 'يرفع التعليق، وتُعاد محاولة التجهيز الناقص أو البوليصة المرفوضة.',
  },
  check({ context: { handling, order } }) {
    if (handling.holds.length === 0)
      return refuse(order.status === 'on_hold' ? 'order_placement_on_hold' : 'order_has_no_hold');
    if (!handling.holds.some(isReleasable)) return refuse('hold_needs_fulfillment_override');
  },
  handler: {
    body: Release,
    apply({ context }, { hold_id }) {
      const holds = context.handling.holds
        .filter(isReleasable)
        .filter(({ id }) => !hold_id || hold_id.toLowerCase() === id);
      if (holds.length === 0) return refuse('hold_not_releasable', { field: 'hold_id' });
      for (const chosen of holds) releaseHold(context, chosen);
    },
  },
} satisfies CommandDefinition<Release>;
