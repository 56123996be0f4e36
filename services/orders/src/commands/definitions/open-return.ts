import { refuse } from '@sanad/refusals';
import { returnableIn } from '../../fulfillment/handling/returns';
import { hasUnits } from '../../order/units';
import { checkRoom } from '../checks';
import type { CommandDefinition } from '../command-definition';

/** `ReturnsController` serves it. */
export const openReturn = {
  permission: 'returns.open',
  route: 'returns',
  label: { en: 'Open a return', ar: 'افتح طلب إرجاع' },
  description: {
    en: 'Records that goods are coming back. Nothing is restocked or refunded until they arrive.',
    ar: 'يسجّل أن بضاعة ستعود. ولا يُعاد شيء إلى المخزون ولا يُردّ مبلغ حتى تصل.',
  },
  check: ({ context }) =>
    hasUnits(returnableIn(context)) ? checkRoom(context, 'returns') : refuse('order_has_nothing_to_return'),
} satisfies CommandDefinition;
