import type { Money, OperationView } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Refusal } from '../api/client';
import { ChoiceField, ReasonField } from '../parts/fields';
import { Facts } from '../parts/layout';
import { postWithReason } from '../parts/post-with-reason';
import type { Step } from '../parts/step';
import { Amount, Notice } from '../parts/text';
import { t } from '../words/language';
import { termOrItself } from '../words/terms';
import { withDecimalsOf } from './amounts';
import { AmountField, amountIn, PaymentFields, paymentIn } from './order-fields';
import type { OrderProps, ShownOrder } from './shown-order';

export const isCannotSend = (error: unknown): boolean =>
  error instanceof Refusal && error.code === 'cannot_send';

const tabbyMethodOf = ({ payment_method }: ShownOrder): string | null =>
  payment_method?.startsWith('tabby') ? payment_method : null;

const RECORDING = t(
  'Records that the customer has been paid. No money is sent.',
  'يسجّل أن العميل استلم المبلغ، ولا يُرسل أي مال.',
);

interface Known {
  /** Asked for, unless it is given. */
  amount?: Money;
  reason?: string;
}

/** Records a refund that a person has paid. */
export function recordRefundStep(
  { order, path }: OrderProps,
  { amount, reason }: Known = {},
  advice?: ReactNode,
): Step {
  const tabby = tabbyMethodOf(order);
  const methods = [...(tabby ? [tabby] : []), 'bank', 'cash', 'other'];
  return {
    says: RECORDING,
    body: (
      <>
        {advice}
        {amount ? (
          <Facts
            large
            of={[
              [t('Amount', 'المبلغ'), <Amount of={withDecimalsOf(order.total ?? amount, amount.amount)} />],
            ]}
          />
        ) : (
          <AmountField order={order} />
        )}
        <ChoiceField
          name="method"
          label={t('How it was paid back', 'طريقة ردّ المبلغ')}
          choices={methods.map((value) => ({ value, label: termOrItself(value) }))}
          defaultValue={methods[0]}
        />
        <PaymentFields />
        {reason === undefined && <ReasonField />}
      </>
    ),
    confirm: t('Record the refund', 'سجّل الاسترداد'),
    send: (form, write) =>
      write('POST /v1/stores/{store}/orders/{id}/refunds', {
        path,
        body: {
          amount: amount ?? amountIn(form, order),
          reason: reason ?? form.required('reason'),
          paid: { ...paymentIn(form), method: form.text('method') },
        },
      }),
  };
}

/** Follows the API's `cannot_send`. Somebody who could not record the refund is not asked to pay it. */
export function cannotSendStep(orderProps: OrderProps, known: Known, mayRecord: boolean): Step {
  const [why, howToPay] = tabbyMethodOf(orderProps.order)
    ? [
        t('Salla cannot refund a Tabby payment.', 'لا تستطيع سلة ردّ دفعة تابي.'),
        t(
          "Refund it in Tabby's dashboard, and then record it here.",
          'ردّ المبلغ من لوحة تحكم تابي، ثم سجّل ذلك هنا.',
        ),
      ]
    : [
        t(
          'Sanad cannot send this refund: the order was paid in cash, by transfer, or in another way that Sanad cannot refund.',
          'لا يستطيع سند إرسال هذا الاسترداد، فقد دُفع الطلب نقدًا أو بحوالة أو بطريقة أخرى لا يستطيع سند الردّ بها.',
        ),
        t('Pay the customer yourself, and then record it here.', 'ادفع للعميل بنفسك، ثم سجّل ذلك هنا.'),
      ];
  const askFinance = t(
    'Your role cannot record a refund, so ask somebody in finance to pay it and record it.',
    'دورك لا يسمح بتسجيل الاسترداد، فاطلب من موظف المالية دفعه وتسجيله.',
  );
  const advice = (
    <Notice tone="warn">
      {why} {mayRecord ? howToPay : askFinance}
    </Notice>
  );
  return mayRecord ? recordRefundStep(orderProps, known, advice) : { body: advice };
}

/** The API completes the waiting part that has exactly this amount. */
export const recordPartStep = (orderProps: OrderProps, { amount, reason }: OperationView): Step =>
  recordRefundStep(orderProps, { amount, reason: reason ?? undefined });

export const dashboardRefundStep = ({ order, path }: OrderProps): Step =>
  postWithReason(
    'POST /v1/stores/{store}/orders/{id}/refunds',
    path,
    t(
      "Records a refund that was made in Salla's dashboard. No money is sent.",
      'يسجّل استردادًا تم من لوحة تحكم سلة، ولا يُرسل أي مال.',
    ),
    {
      fields: (
        <>
          <AmountField order={order} />
          <PaymentFields />
        </>
      ),
      terms: (form) => ({
        amount: amountIn(form, order),
        paid: { ...paymentIn(form), via: 'salla_dashboard' as const },
      }),
    },
  );
