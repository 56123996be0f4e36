import { SimpleGrid } from '@mantine/core';
import { type Address, type ChangeAddress, type Money, salesChannelOf } from '@sanad/contracts/api';
import { useState } from 'react';
import { ChoiceField, NumberField, TextField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { useMay } from '../session/me';
import { useStore, useTimeZone } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';
import type { ShownOrder } from './shown-order';

const PARTS: Record<keyof Address, string> = {
  country: t('Country code', 'رمز الدولة'),
  city: t('City', 'المدينة'),
  district: t('District', 'الحي'),
  street: t('Street', 'الشارع'),
  line: t('Address line', 'وصف العنوان'),
  short_address: t('Short address', 'العنوان المختصر'),
  building_number: t('Building number', 'رقم المبنى'),
  additional_number: t('Additional number', 'الرقم الإضافي'),
  postal_code: t('Postal code', 'الرمز البريدي'),
};

const PART_NAMES = Object.keys(PARTS) as (keyof Address)[];

/** Salla takes only a whole National Address, with its coordinates. */
export function AddressFields({ order }: { order: ShownOrder }) {
  const optional = !salesChannelOf(order).ownsOrder;
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
      {PART_NAMES.map((part) => (
        <TextField
          key={part}
          name={part}
          label={PARTS[part]}
          defaultValue={order.shipping_address?.[part] ?? ''}
          optional={optional}
          dir="auto"
        />
      ))}
      {!optional && <NumberField name="lat" label={t('Latitude', 'خط العرض')} decimal signed />}
      {!optional && <NumberField name="lng" label={t('Longitude', 'خط الطول')} decimal signed />}
    </SimpleGrid>
  );
}

export const addressIn = (form: FormValues): Pick<ChangeAddress, 'address' | 'coordinates'> => ({
  address: Object.fromEntries(PART_NAMES.map((part) => [part, form.digits(part)])),
  coordinates: form.text('lat') ? { lat: form.number('lat') ?? 0, lng: form.number('lng') ?? 0 } : undefined,
});

export const OVERRIDES = choicesOf([
  'customer_request',
  'warehouse_error',
  'carrier_error',
  'goodwill',
  'other',
]);

export const OverrideField = ({ optional = false }: { optional?: boolean }) => (
  <ChoiceField
    name="override"
    label={t('Why the rule is passed', 'سبب تجاوز القاعدة')}
    optional={optional}
    choices={OVERRIDES}
  />
);

export function BranchField({ chosen, optional }: { chosen?: string | null; optional?: boolean }) {
  return (
    <ChoiceField
      name="location"
      label={t('Branch', 'الفرع')}
      choices={useStore().branches}
      defaultValue={chosen}
      optional={optional}
    />
  );
}

export const AmountField = ({
  order,
  label = t('Amount', 'المبلغ'),
  ...rest
}: {
  order: ShownOrder;
  label?: string;
  field?: string;
  defaultValue?: string;
  optional?: boolean;
}) => <NumberField name="amount" label={`${label} (${order.total?.currency ?? ''})`} decimal {...rest} />;

export const amountIn = (form: FormValues, { total }: ShownOrder): Money => ({
  amount: form.digits('amount') ?? '',
  currency: total?.currency ?? '',
});

/** The start of a day by a store's clock, in RFC 3339. */
function startOfDay(day: string, timeZone: string): string {
  const zoneName = new Date(day).toLocaleString('en', { timeZone, timeZoneName: 'longOffset' });
  return `${day}T00:00:00${/[+-]\d\d:\d\d$/.exec(zoneName)?.[0] ?? 'Z'}`;
}

/** The books date a payment by its day, and it may be recorded in a later month. */
export function PaymentFields() {
  const [day, setDay] = useState('');
  const timeZone = useTimeZone();
  return (
    <>
      <TextField
        name="reference"
        label={t('Reference of the transfer or receipt', 'الرقم المرجعي للحوالة أو الإيصال')}
        dir="auto"
      />
      <TextField
        name="day"
        field="paid_at"
        type="date"
        label={t('Day of payment, if it was not today', 'يوم الدفع إن لم يكن اليوم')}
        optional
        value={day}
        onChange={({ target }) => setDay(target.value)}
      />
      <input type="hidden" name="paid_at" value={day && startOfDay(day, timeZone)} />
    </>
  );
}

export const paymentIn = (form: FormValues) => ({
  reference: form.required('reference'),
  paid_at: form.text('paid_at'),
});

/** What only some reships need. */
export function ReshipFields({ order, asksOverride = true }: { order: ShownOrder; asksOverride?: boolean }) {
  const may = useMay();
  const isRepeat = order.handling?.reships.some(({ withdrawn }) => !withdrawn);
  return (
    <>
      {order.branch_id === null && <BranchField optional />}
      {order.payment_method === 'cod' && (
        <AmountField
          order={order}
          field="collect"
          label={t('To collect at the door', 'المبلغ المطلوب عند الاستلام')}
          optional
        />
      )}
      {asksOverride && isRepeat && may('orders.override') && <OverrideField optional />}
    </>
  );
}

export const reshipIn = (form: FormValues, order: ShownOrder) => ({
  location: form.text('location'),
  collect: form.text('amount') ? amountIn(form, order) : undefined,
  override: form.text('override') ? form.choice('override', OVERRIDES) : undefined,
});
