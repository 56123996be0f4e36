import type { Money, ReturnView, SettleReturn } from '@sanad/contracts/api';
import { call } from '../api/client';
import { VerdictField } from '../parts/fields';
import { Facts } from '../parts/layout';
import { followedBy, type Step, type Write } from '../parts/step';
import { Amount } from '../parts/text';
import { t } from '../words/language';
import type { Choice } from '../words/terms';
import { minorOf, moneyLike, sumOf, withDecimalsOf } from './amounts';
import { AmountField, amountIn, ReshipFields, reshipIn } from './order-fields';
import { cannotSendStep, isCannotSend } from './record-refund-steps';
import type { OrderProps } from './shown-order';

export interface ReturnContext extends OrderProps {
  view: ReturnView;
  returnPath: { store: string; id: string };
  /** Whether the person has `payments.record`. */
  mayRecord: boolean;
}

const settle = (write: Write, path: ReturnContext['returnPath'], body: SettleReturn) =>
  write('POST /v1/stores/{store}/returns/{id}/settle', { path, body });

const Figures = ({ of: { worth, refund_due, earlier_refunds } }: { of: ReturnView }) => (
  <Facts
    of={[
      [t('Value returned', 'قيمة ما أُرجع'), <Amount of={worth} />],
      [t('A refund would be', 'قيمة الاسترداد'), <Amount of={refund_due} />],
      minorOf(earlier_refunds) > 0 && [t('Refunded earlier', 'استُرد سابقًا'), <Amount of={earlier_refunds} />],
    ]}
  />
);

/** The refund has been paid by hand and recorded, so the return is settled with nothing left to send. */
function closingStep({ returnPath }: ReturnContext, deducted: Money, recorded: Money): Step {
  return {
    says: t(
      'The refund is recorded. Settling now ends the return, and sends no money.',
      'سُجّل الاسترداد. والتسوية الآن تنهي الإرجاع، ولا يُرسل أي مال.',
    ),
    send: async (_form, write) => {
      // The API may already count the record as this return's. What it does not, it asks about.
      const { earlier_refunds } = await call('GET /v1/stores/{store}/returns/{id}', { path: returnPath });
      const minor = Math.min(minorOf(earlier_refunds), sumOf([deducted, recorded]));
      return settle(write, returnPath, {
        resolution: 'refund',
        already_refunded: moneyLike(recorded, minor),
      });
    },
  };
}

/** Where Sanad cannot send the refund, the person is asked to pay it and record it first. */
async function settleAsRefund(
  context: ReturnContext,
  write: Write,
  already_refunded?: Money,
): Promise<unknown> {
  const { view, returnPath, mayRecord } = context;
  try {
    return await settle(write, returnPath, {
      resolution: 'refund',
      already_refunded,
      expected_version: view.order_version,
    });
  } catch (error) {
    const due = view.refund_due;
    if (!isCannotSend(error) || !due) throw error;
    const deducted = withDecimalsOf(due, already_refunded?.amount ?? '0');
    const amount = moneyLike(due, minorOf(due) - minorOf(deducted));
    const { send: record, ...recording } = cannotSendStep(
      context,
      { amount, reason: view.reason },
      mayRecord,
    );
    return followedBy({
      ...recording,
      send:
        record &&
        (async (form, writeRecord) => {
          await record(form, writeRecord);
          return followedBy(closingStep(context, deducted, amount));
        }),
    });
  }
}

const earlierRefundsStep = (context: ReturnContext): Step => ({
  says: t(
    'This order was refunded before, and Sanad does not know whether that was for these units. What you enter is deducted from the refund. Enter 0 if it was for something else, such as a late delivery.',
    'سبق ردّ مبلغ من هذا الطلب، ولا يعرف سند هل كان عن هذه الوحدات. يُخصم ما تدخله من قيمة الاسترداد. أدخل 0 إن كان عن شيء آخر، كتأخر التوصيل.',
  ),
  body: (
    <>
      <Figures of={context.view} />
      <AmountField
        order={context.order}
        field="already_refunded"
        label={t(
          'How much of the earlier refunds was for these units?',
          'كم من المبالغ المستردة سابقًا كان عن هذه الوحدات؟',
        )}
      />
    </>
  ),
  send: (form, write) => settleAsRefund(context, write, amountIn(form, context.order)),
});

export function settleStep(context: ReturnContext): Step {
  const { order, view, returnPath } = context;
  const resolutions: Choice<SettleReturn['resolution']>[] = [
    { value: 'refund', label: t('Refund what came back', 'ردّ قيمة ما أُرجع') },
    { value: 'replace', label: t('Send a replacement', 'أرسل بديلًا') },
    { value: 'none', label: t('Neither', 'لا هذا ولا ذاك') },
  ];
  return {
    says: t(
      'It covers the units that have arrived, and ends the return. A refund is sent at once, unless it needs a second person or must be paid by hand.',
      'تشمل التسوية الوحدات التي وصلت، وبها ينتهي الإرجاع. ويُرسل الاسترداد فورًا ما لم يحتج إلى موافقة شخص ثانٍ أو إلى دفعه يدويًا.',
    ),
    body: (
      <>
        <Figures of={view} />
        <VerdictField
          name="resolution"
          label={t('What does the customer get?', 'ماذا يأخذ العميل؟')}
          choices={resolutions}
        />
        <ReshipFields order={order} />
      </>
    ),
    send: async (form, write) => {
      const resolution = form.choice('resolution', resolutions);
      if (resolution !== 'refund')
        return settle(write, returnPath, {
          resolution,
          expected_version: view.order_version,
          ...reshipIn(form, order),
        });
      return minorOf(view.earlier_refunds) > 0
        ? followedBy(earlierRefundsStep(context))
        : settleAsRefund(context, write);
    },
  };
}
