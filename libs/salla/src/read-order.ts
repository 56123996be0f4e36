import type { Address, ObservedDiscount, ObservedFields, ObservedLine, Person } from '@sanad/contracts';
import type { Payload } from './payload';

export function currencyOf(order: Payload): string | null {
  return order.at('currency').text() ?? totalOf(order).at('currency').text();
}

const totalOf = (order: Payload): Payload => order.at('amounts').at('total').or(order.at('total'));

/** Reads the fields of an order in any of Salla's shapes: full, reduced, or nested in a status entry. */
export function readOrderFields(
  order: Payload,
  { stage, status }: Pick<ObservedFields, 'stage' | 'status'>,
  currency: string | null,
): ObservedFields {
  const amounts = order.at('amounts');
  const customer = order.at('customer');
  const shipping = order.at('shipping');
  const parcels = order.at('shipments').list().filter(isLiveOutbound);
  const shipTo = parcels[0]?.at('ship_to') ?? order.at('ship_to');
  const features = order.at('features');
  return {
    reference: order.at('reference_id').text(),
    placed_at: order.at('date').time(),
    stage,
    status,
    draft: anyOf(order.at('draft'), order.at('is_price_quote'), features.at('order_type_price_quote')),
    physical: anyOf(features.at('shippable'), features.at('pickable')),
    payment_method: order.at('payment_method').at('slug').or(order.at('payment_method')).text(),
    branch_id: branchOf(order, parcels),
    total: totalOf(order).amount(currency),
    subtotal: amounts.at('sub_total').amount(currency),
    shipping_cost: amounts.at('shipping_cost').amount(currency),
    cod_fee: amounts.at('cash_on_delivery').amount(currency),
    tax: taxOf(amounts).amount(currency),
    tax_percent: amounts.at('tax').at('percent').percent(),
    discounts: readDiscounts(amounts.at('discounts'), currency),
    remaining: order.at('payment_actions').at('remaining_action').at('remaining_amount').amount(currency),
    has_label: hasWaybill(shipping, parcels) ? true : null,
    return_label: null,
    customer_id: customer.at('id').id(),
    customer_name: customer.at('full_name').or(customer.at('name')).text() ?? joinedName(customer),
    customer_phone: phoneOf(customer),
    customer_email: customer.at('email').text(),
    receiver: readPerson(order.at('receiver').or(shipping.at('receiver')).or(shipTo)),
    address: readAddress(shipping.at('address').or(shipTo)),
  };
}

export function readLines(items: Payload[], currency: string | null): ObservedLine[] {
  const seen = new Set<string>();
  return items.map((item) => {
    const id = item.at('id').requiredId();
    if (seen.has(id)) item.at('id').refuse("repeats an earlier line's id");
    seen.add(id);
    const amounts = item.at('amounts');
    return {
      id,
      product_id: item.at('product').at('id').or(item.at('product_id')).id(),
      variant_id: item.at('product_sku_id').id(),
      sku: item.at('sku').text(),
      name: item.at('name').text(),
      quantity: item.at('quantity').count(),
      unit_price: amounts.at('price_without_tax').amount(currency),
      discount: amounts.at('total_discount').amount(currency),
      tax: taxOf(amounts).amount(currency),
      tax_percent: amounts.at('tax').at('percent').percent(),
      total: amounts.at('total').amount(currency),
    };
  });
}

function taxOf(amounts: Payload): Payload {
  const tax = amounts.at('tax');
  return tax.at('amount').isObject ? tax.at('amount') : tax;
}

/** An empty list is how Salla says that a coupon was taken off, so it is not the same as no list. */
function readDiscounts(discounts: Payload, currency: string | null): ObservedDiscount[] | null {
  if (discounts.isEmpty && !discounts.isList) return null;
  return discounts.list().flatMap((discount) => {
    const amount = discount.at('discount').amount(currency);
    if (amount === null) return [];
    const onShipping = discount.at('discounted_shipping').amount(currency);
    return {
      code: discount.at('code').text(),
      type: discount.at('type').text(),
      amount,
      shipping_amount: onShipping?.minor ? onShipping : null,
    };
  });
}

function anyOf(...flags: Payload[]): boolean | null {
  const given = flags.map((flag) => flag.flag()).filter((flag) => flag !== null);
  return given.length === 0 ? null : given.includes(true);
}

function isLiveOutbound(parcel: Payload): boolean {
  return parcel.at('type').text() !== 'return' && parcel.at('status').text() !== 'cancelled';
}

function hasWaybill(shipping: Payload, parcels: Payload[]): boolean {
  const numbers = [
    shipping.at('shipment').at('id'),
    ...parcels.map((parcel) => parcel.at('shipping_number')),
  ];
  return numbers.some((number) => (number.text() ?? '0') !== '0');
}

function branchOf(order: Payload, parcels: Payload[]): string | null {
  const branches = order.at('shipment_branch');
  const places = [
    ...parcels.map((parcel) => parcel.at('ship_from').at('branch_id')),
    ...(branches.isList ? branches.list() : [branches]).map((branch) => branch.at('id')),
    order.at('shipping').at('branch_id'),
    order.at('pickup_branch').at('id'),
  ];
  return places.map((place) => place.id()).find((id) => id !== null) ?? null;
}

function joinedName(customer: Payload): string | null {
  return (
    [customer.at('first_name').text(), customer.at('last_name').text()].filter(Boolean).join(' ') || null
  );
}

function phoneOf(customer: Payload): string | null {
  const mobile = customer.at('mobile').text();
  return mobile === null || mobile.startsWith('+')
    ? mobile
    : (customer.at('mobile_code').text() ?? '') + mobile;
}

function unlessBlank<T extends object>(record: T): T | null {
  return Object.values(record).some((value) => value !== null) ? record : null;
}

function readPerson(person: Payload): Person | null {
  return unlessBlank({
    name: person.at('name').text(),
    phone: person.at('phone').text(),
    email: person.at('email').text(),
  });
}

function readAddress(address: Payload): Address | null {
  const nameOf = (place: Payload): string | null => place.at('name').or(place).text();
  return unlessBlank({
    country: nameOf(address.at('country_code').or(address.at('country'))),
    city: nameOf(address.at('city')),
    district: nameOf(address.at('block').or(address.at('district'))),
    street: address.at('street_number').text(),
    line: address.at('shipping_address').or(address.at('address_line')).text(),
    postal_code: address.at('postal_code').text(),
    short_address: address.at('short_address').text(),
    building_number: address.at('building_number').text(),
    additional_number: address.at('additional_number').text(),
  });
}
