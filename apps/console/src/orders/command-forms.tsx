import { Checkbox } from '@mantine/core';
import { type CommandsView, type HandlingView, salesChannelOf } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { ChoiceField, NumberField, TextField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { t } from '../words/language';
import { term, termOrItself } from '../words/terms';
import { AddressFields, addressIn, BranchField, ReshipFields, reshipIn } from './order-fields';
import type { ShownOrder } from './shown-order';
import { orderedIn, UnitsFields, unitsIn } from './units';

export interface CommandForm {
  /** Replaces the API's description, where that depends on the order. */
  does?: string;
  fields?: ReactNode;
  terms?: (form: FormValues) => object;
  isDangerous?: boolean;
}

export type Command = CommandsView['commands'][number];

/** The form of a command that has none of its own, from the fields that the API declares. */
export function declaredForm(declared: Command['fields'], language: 'en' | 'ar'): CommandForm {
  const fields = declared ?? [];
  return {
    fields: fields.map(({ name, type, required, label, choices }) => {
      const props = { name, label: label[language] };
      if (type === 'boolean') return <Checkbox key={name} {...props} />;
      if (choices)
        return (
          <ChoiceField
            key={name}
            {...props}
            optional={!required}
            choices={choices.map((value) => ({ value, label: termOrItself(value) }))}
          />
        );
      const Input = type === 'integer' ? NumberField : TextField;
      return <Input key={name} {...props} optional={!required} />;
    }),
    terms: (form) =>
      Object.fromEntries(
        fields.map(({ name, type }) => [
          name,
          type === 'boolean' ? form.isOn(name) : type === 'integer' ? form.number(name) : form.text(name),
        ]),
      ),
  };
}

/** The commands that need more than their declared fields. */
export function formsFor(
  order: ShownOrder,
  holds: HandlingView['holds'],
  isOverridden: boolean,
): Partial<Record<Command['command'], CommandForm>> {
  const ordered = orderedIn(order);
  const isSallaOrder = salesChannelOf(order).ownsOrder;
  const units = (legend: string): ReactNode => <UnitsFields order={order} of={ordered} legend={legend} />;
  const lines = (form: FormValues): object => ({ lines: unitsIn(form, ordered) });
  return {
    release: {
      // With no id the API lifts every hold, a colleague's too.
      fields: (
        <ChoiceField
          name="hold"
          label={t('Which hold', 'أي تعليق')}
          choices={holds.map(({ id, kind, reason }) => ({ value: id, label: `${term(kind)}: ${reason}` }))}
          defaultValue={holds.length === 1 ? holds[0]?.id : null}
        />
      ),
      terms: (form) => ({ hold_id: form.text('hold') }),
    },
    fulfill: {
      fields: isSallaOrder && order.branch_id === null && <BranchField optional />,
      terms: (form) => ({ location: form.text('location') }),
    },
    cancel: {
      does: isSallaOrder
        ? t(
            'Stops the warehouse, and then cancels it in Salla. It does not refund the customer.',
            'يوقف المستودع ثم يلغي الطلب في سلة، ولا يردّ المبلغ للعميل.',
          )
        : t(
            'Stops the warehouse, frees its stock, and refunds what was paid by card.',
            'يوقف المستودع ويحرّر المخزون، ويردّ ما دُفع بالبطاقة.',
          ),
      isDangerous: true,
    },
    cancel_lines: {
      fields: units(t('Units to cancel', 'الوحدات المراد إلغاؤها')),
      terms: lines,
      isDangerous: true,
    },
    change_address: {
      fields: <AddressFields order={order} />,
      terms: addressIn,
    },
    reship: {
      fields: (
        <>
          {units(t('Units to ship again', 'الوحدات المراد إعادة شحنها'))}
          <ReshipFields order={order} asksOverride={!isOverridden} />
        </>
      ),
      terms: (form) => ({ ...lines(form), ...reshipIn(form, order) }),
    },
    open_return: {
      fields: (
        <>
          {units(t('Units that come back', 'الوحدات المرتجعة'))}
          <Checkbox
            name="undelivered"
            label={t('The customer never got the parcel', 'لم يستلم العميل الطرد')}
          />
        </>
      ),
      terms: (form) => ({ ...lines(form), undelivered: form.isOn('undelivered') }),
    },
  };
}
