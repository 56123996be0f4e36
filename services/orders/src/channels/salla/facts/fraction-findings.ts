import type { ChannelOrder } from '../../../order/channel-order';
import type { Findings } from '../../../order/findings';
import { isWeighedGoods } from '../../../order/shipping-needs';

const LINES_NAMED = 5;

/** Names the weighed lines for as long as the order is open. */
export function fractionFindings({ lines, activity }: ChannelOrder['terms']): Findings {
  const weighed = lines.filter(isWeighedGoods);
  if (weighed.length === 0 || activity !== 'open') return {};
  const named = weighed
    .slice(0, LINES_NAMED)
    .map(({ id, name, fractional_quantity }) => `${fractional_quantity ?? ''} of "${name ?? `line ${id}`}"`);
  if (weighed.length > LINES_NAMED) named.push('and more');
  const detail = `The order has ${named.join(', ')}. Only whole units are reserved and sent to a warehouse`;
  return { fractional_quantity: { severity: 'warning', detail } };
}
