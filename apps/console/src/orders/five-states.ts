import type { OrderStates } from '@sanad/contracts/api';
import { t } from '../words/language';

export const FIVE_STATES: { [Name in keyof OrderStates]: [label: string, states: OrderStates[Name][]] } = {
  commercial: [t('Order', 'الطلب'), ['pending', 'confirmed', 'on_hold', 'cancelled', 'closed', 'unknown']],
  payment: [
    t('Payment', 'الدفع'),
    [
      'pending',
      'authorized',
      'partially_captured',
      'captured',
      'partially_refunded',
      'refunded',
      'failed',
      'voided',
      'unknown',
    ],
  ],
  fulfillment: [
    t('Fulfillment', 'التجهيز'),
    ['unallocated', 'allocated', 'picking', 'partially_fulfilled', 'fulfilled', 'unknown'],
  ],
  shipping: [
    t('Shipping', 'الشحن'),
    ['not_shipped', 'label_created', 'in_transit', 'delivered', 'exception', 'unknown'],
  ],
  return: [
    t('Return', 'الإرجاع'),
    ['none', 'requested', 'approved', 'received', 'inspected', 'completed', 'unknown'],
  ],
};

export const STATE_NAMES = Object.keys(FIVE_STATES) as (keyof OrderStates)[];
