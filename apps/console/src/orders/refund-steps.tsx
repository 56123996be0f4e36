import type { Order } from '@sanad/contracts';
import type { OperationView, PaymentsView } from '@sanad/orders';
import { call } from '../api/client';
import { ReasonField, TextField } from '../parts/fields';
import { Facts } from '../parts/layout';
import { postWithReason } from '../parts/post-with-reason';
import { followedBy, type Step } from '../parts/step';
import { Amount } from '../parts/text';
import { t } from '../words/language';
import { term } from '../words/terms';
import { AmountField, amountIn } from './order-fields';
import type { OfOrder } from './shown-order';

export const isPaidByHand = ({ payment_method }: Order): boolean =>
  payment_method === 'cod' || payment_method === 'bank';

/** The amount is asked for, and then what Sanad would do with it is shown. */
export async function refundStep({ order, path }: OfOrder, version: number): Promise<Step> {
  const { refundable } = await call<PaymentsView>('GET', `${path}/payments`);
  const isByHand = isPaidByHand(order);
  const asking = (
    <>
      <Facts of={[[t('Left to refund', 'المتبقي للاسترداد'), <Amount of={refundable} />]]} />
      <AmountField order={order} />
      {isByHand && <PaymentReferenceField />}
      <ReasonField />
    </>
  );
  return {
    says: isByHand
      ? t(
          'Sanad cannot send cash or a transfer back. Pay the customer yourself, and then record it here.',
          'لا يستطيع سند ردّ النقد أو الحوالة. ادفع للعميل بنفسك، ثم سجّل ذلك هنا.',
        )
      : t(
          'The money goes back the way that it was paid. You will see the details before anything is sent.',
          'يُردّ المبلغ بطريقة الدفع نفسها. وسترى التفاصيل قبل إرسال أي شيء.',
        ),
    body: asking,
    confirm: t('Continue', 'متابعة'),
    send: async (form) => {
      const reference = form.text('reference');
      const terms = {
        expected_version: version,
        amount: amountIn(form, order),
        reason: form.text('reason'),
        paid: reference && { reference },
      };
      const { amount, via, state } = await call<OperationView>('POST', `${path}/refunds?preview=true`, terms);
      return followedBy({
        says: isByHand
          ? t(
              'This records that the customer has been paid. No money is sent.',
              'يسجّل هذا أن العميل استلم المبلغ، ولا يُرسل أي مال.',
            )
          : state === 'awaiting_approval'
            ? t('A second person must approve it before it is sent.', 'لن يُرسل حتى يوافق عليه شخص ثانٍ.')
            : t('It is sent once, and cannot be taken back.', 'يُرسل مرة واحدة، ولا يمكن التراجع عنه.'),
        body: (
          <Facts
            large
            of={[
              [t('Amount', 'المبلغ'), <Amount of={amount} />],
              [t('Through', 'عن طريق'), term(via)],
            ]}
          />
        ),
        confirm: isByHand ? t('Record the refund', 'سجّل الاسترداد') : t('Send the refund', 'أرسل الاسترداد'),
        isDangerous: !isByHand,
        send: (_form, write) => write(`${path}/refunds`, terms),
      });
    },
  };
}

export const PaymentReferenceField = () => (
  <TextField
    name="reference"
    label={t('Reference of the transfer or receipt', 'الرقم المرجعي للحوالة أو الإيصال')}
    dir="auto"
  />
);

export const dashboardRefundStep = ({ order, path }: OfOrder): Step =>
  postWithReason(
    `${path}/refunds`,
    t(
      "Records a refund that was made in Salla's dashboard. No money is sent.",
      'يسجّل استردادًا تم من لوحة تحكم سلة، ولا يُرسل أي مال.',
    ),
    {
      fields: (
        <>
          <AmountField order={order} />
          <PaymentReferenceField />
        </>
      ),
      terms: (form) => ({
        amount: amountIn(form, order),
        paid: { reference: form.text('reference'), via: 'salla_dashboard' },
      }),
    },
  );
