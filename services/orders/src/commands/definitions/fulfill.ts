import { IsId, OptionalField } from '@sanad/http';
import { refuse } from '@sanad/refusals';
import { cannotReleaseReason } from '../../fulfillment/handling/release-rule';
import { noteRestoreChecked } from '../../fulfillment/handling/restore-hold';
import { inactiveLocationRefusal } from '../../order/active-location';
import { Versioned } from '../../order/request-fields';
import type { CommandDefinition } from '../command-definition';

class Fulfill extends Versioned {
  @OptionalField(IsId('Where the order is, if Salla does not show its branch')) location?: string;
}

export const fulfill = {
  permission: 'orders.fulfill',
  route: 'fulfill',
  label: { en: 'Send to the warehouse', ar: 'أرسله إلى المستودع' },
  description: {
    en: 'The warehouse picks and ships the order. Check first that nobody is shipping it by hand.',
    ar: 'يجهّز المستودع الطلب ويشحنه. تأكد أولًا من أن أحدًا لا يشحنه يدويًا.',
  },
  check({ context }) {
    if (context.handling.released_at) return refuse('order_already_released');
    const cause = cannotReleaseReason(context);
    if (cause) return refuse('order_cannot_be_released', { cause });
  },
  handler: {
    body: Fulfill,
    needsCurrentStore: true,
    apply({ context }, { location }) {
      const { order, handling, store } = context;
      const inactive = inactiveLocationRefusal(store.locations, location);
      if (inactive) return inactive;
      if (location && order.branch_id && order.branch_id !== location)
        return refuse('order_at_other_location', { field: 'location', location: order.branch_id });
      handling.chosen = true;
      handling.location = location ?? null;
      noteRestoreChecked(context);
    },
  },
} satisfies CommandDefinition<Fulfill>;
