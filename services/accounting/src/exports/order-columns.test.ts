import { Calendar } from '../posting/calendar';
import { orderColumns } from './order-columns';

const sar = (amount) => ({ amount, currency: 'SAR' });

it.each([
  ['leaves them out', '100.00', { decimal: '10.00' }],
  ['includes them', '110.00', null],
])(
  "gives an order's options a figure of their own only if needed: the subtotal %s",
  (_case, subtotal, cell) => {
    const order = {
      options: [{ unit_price: sar('5.00'), quantity: 2 }],
      subtotal: sar(subtotal),
      discounts: [{ amount: sar('10.00') }],
      shipping_cost: sar('20.00'),
      cod_fee: null,
      tax: sar('18.00'),
      total: sar('138.00'),
    };
    expect(orderColumns(new Calendar('Asia/Riyadh', [])).Options(order)).toEqual(cell);
  },
);
