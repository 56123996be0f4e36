import { Checkbox } from '@mantine/core';
import type { CommandName, HandlingView } from '@sanad/orders';
import type { ReactNode } from 'react';
import { ChoiceField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { t } from '../words/language';
import { term } from '../words/terms';
import { AddressFields, addressIn, BranchField, ReshipFields, reshipIn } from './order-fields';
import type { ShownOrder } from './shown-order';
import { orderedIn, UnitsFields, unitsIn } from './units';

export interface CommandForm {
  label: string;
  /** What it will do. */
  does: string;
  route: string;
  fields?: ReactNode;
  terms?: (form: FormValues) => object;
  isDangerous?: boolean;
}

/** How each of the API's commands is asked for. */
export function formsFor(
  order: ShownOrder,
  holds: HandlingView['holds'],
  isOverridden: boolean,
): Record<CommandName, CommandForm> {
  const ordered = orderedIn(order);
  const isSallaOrder = order.channel === null;
  const units = (legend: string): ReactNode => <UnitsFields order={order} of={ordered} legend={legend} />;
  const lines = (form: FormValues): object => ({ lines: unitsIn(form, ordered) });
  return {
    hold: {
      label: t('Hold', 'علّق الطلب'),
      does: t(
        'Keeps it from the warehouse, and stops one that has it. Nothing changes in Salla.',
        'يمنع إرساله إلى المستودع، ويوقف تجهيزه إن بدأ. ولا يتغير شيء في سلة.',
      ),
      route: 'hold',
    },
    release: {
      label: t('Release the hold', 'ارفع التعليق'),
      does: t(
        'Lifts one hold. A short pick or a refused label is tried again.',
        'يرفع تعليقًا واحدًا، وتُعاد محاولة التجهيز الناقص أو البوليصة المرفوضة.',
      ),
      route: 'release',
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
      label: t('Send to the warehouse', 'أرسله إلى المستودع'),
      does: t(
        'The warehouse picks and ships it. Check that nobody is shipping it by hand.',
        'يجهّزه المستودع ويشحنه. تأكد من أن أحدًا لا يشحنه يدويًا.',
      ),
      route: 'fulfill',
      fields: isSallaOrder && order.branch_id === null && <BranchField optional />,
      terms: (form) => ({ location: form.text('location') }),
    },
    cancel: {
      label: t('Cancel the order', 'ألغِ الطلب'),
      does: isSallaOrder
        ? t(
            'Stops the warehouse, and then cancels it in Salla. It does not refund the customer.',
            'يوقف المستودع ثم يلغي الطلب في سلة، ولا يردّ المبلغ للعميل.',
          )
        : t(
            'Stops the warehouse, frees its stock, and refunds what was paid by card.',
            'يوقف المستودع ويحرّر المخزون، ويردّ ما دُفع بالبطاقة.',
          ),
      route: 'cancel',
      isDangerous: true,
    },
    cancel_lines: {
      label: t('Cancel some units', 'ألغِ بعض الوحدات'),
      does: t(
        'Takes units that have not left off the order. The rest goes on.',
        'يحذف من الطلب وحدات لم تخرج بعد، ويستمر الباقي.',
      ),
      route: 'cancel',
      fields: units(t('Units to cancel', 'الوحدات المراد إلغاؤها')),
      terms: lines,
      isDangerous: true,
    },
    change_address: {
      label: t('Change the address', 'غيّر العنوان'),
      does: t(
        'Asks the warehouse first. If it has not left, it goes to the new address.',
        'يُسأل المستودع أولًا، فإن لم يخرج الطلب شُحن إلى العنوان الجديد.',
      ),
      route: 'address-change',
      fields: <AddressFields order={order} />,
      terms: addressIn,
    },
    refund: {
      label: t('Refund', 'ردّ مبلغًا'),
      does: t(
        'Gives back some or all of what was paid. No goods move.',
        'يردّ للعميل ما دفعه أو بعضه، ولا تتحرك أي بضاعة.',
      ),
      route: 'refunds',
    },
    reship: {
      label: t('Ship again', 'أعد الشحن'),
      does: t(
        'Sends units again at no charge, and takes them from stock.',
        'يرسل وحدات من المخزون مرة أخرى دون مقابل.',
      ),
      route: 'reships',
      fields: (
        <>
          {units(t('Units to ship again', 'الوحدات المراد إعادة شحنها'))}
          <ReshipFields order={order} asksOverride={!isOverridden} />
        </>
      ),
      terms: (form) => ({ ...lines(form), ...reshipIn(form, order) }),
    },
    open_return: {
      label: t('Open a return', 'افتح طلب إرجاع'),
      does: t(
        'Expects goods back. Nothing is restocked or refunded until they arrive.',
        'يسجّل أن بضاعة ستعود. ولا يُعاد شيء إلى المخزون ولا يُردّ مبلغ حتى تصل.',
      ),
      route: 'returns',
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
