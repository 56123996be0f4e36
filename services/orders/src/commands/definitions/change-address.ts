import { IsNested, OptionalField } from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { isDeepStrictEqual } from 'node:util';
import { hasLeft } from '../../fulfillment/handling/unit-positions';
import { isAtWarehouse } from '../../order/fulfillment';
import { type AddressChange, fulfillmentsOf } from '../../order/handling';
import { Coordinates, Overridable, type OverrideCode, ShippingAddress } from '../../order/request-fields';
import { NEW_REQUEST } from '../change-requests';
import { checkNoOutsideLabel, checkTakesRequest } from '../checks';
import { type CommandDefinition, type RuleContext, unlessOverridden } from '../command-definition';

export class ChangeAddress extends Overridable {
  @IsNested(ShippingAddress, 'The whole address. Salla needs the whole National Address')
  address!: ShippingAddress;
  @OptionalField(IsNested(Coordinates, "Salla's orders need them")) coordinates?: Coordinates;
}

/** `CommandsController` serves it, since the address is first looked up in Salla. */
export const changeAddress = {
  permission: 'orders.address',
  route: 'address-change',
  label: { en: 'Change the address', ar: 'غيّر العنوان' },
  description: {
    en: 'Asks the warehouse first. If the order has not shipped, it goes to the new address.',
    ar: 'يُسأل المستودع أولًا، فإن لم يُشحن الطلب أُرسل إلى العنوان الجديد.',
  },
  check({ context, policy }) {
    if (!policy.address_change) return refuse('address_changes_off');
    const refusal = checkTakesRequest(context);
    if (refusal) return refusal;
    if (context.order.states.commercial === 'closed') return refuse('order_closed');
    if (hasLeft(context)) return refuse('address_change_after_shipping');
    if (context.order.salla_status?.slug === 'completed') return refuse('address_change_after_completion');
    return checkNoOutsideLabel(context);
  },
} satisfies CommandDefinition;

export function requestAddressChange(
  command: RuleContext,
  { address, salla }: Pick<AddressChange, 'address' | 'salla'>,
  override?: OverrideCode,
): Refusal | undefined {
  const { handling, contact } = command.context;
  const refusal = unlessOverridden(changeAddress.check(command), override);
  if (refusal) return refusal;
  if (isDeepStrictEqual(address, contact.shipping_address))
    return refuse('address_unchanged', { field: 'address' });
  const out = fulfillmentsOf(handling)
    .filter(isAtWarehouse)
    .map(({ id }) => id);
  handling.requests.push({ ...command.stamp(), ...NEW_REQUEST, kind: 'address_change', address, salla, out });
}
