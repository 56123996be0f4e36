import { optionsBeyondSubtotal } from './order-summary';

const sar = (amount) => ({ amount, currency: 'SAR' });

it.each([
  ['leaves them out', '100.00', sar('10.00')],
  ['includes them', '110.00', null],
])(
  "gives an order's options a figure of their own only if needed: the subtotal %s",
  (_case, subtotal, price) => {
    const order = {
      options: [{ unit_price: sar('5.00'), quantity: 2 }],
      subtotal: sar(subtotal),
      discounts: [{ amount: sar('10.00') }],
      shipping_cost: sar('20.00'),
      cod_fee: null,
      tax: sar('18.00'),
      total: sar('138.00'),
    };
    expect(optionsBeyondSubtotal(order)).toEqual(price);
  },
);
