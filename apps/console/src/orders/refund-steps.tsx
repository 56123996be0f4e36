import type { AskRefund, Money, OperationView, RefundView } from '@sanad/contracts/api';
import { call } from '../api/client';
import { ReasonField } from '../parts/fields';
import { Facts, Hint } from '../parts/layout';
import { Rows } from '../parts/rows';
import { followedBy, type Step } from '../parts/step';
import { Amount, Notice } from '../parts/text';
import { t } from '../words/language';
import { term } from '../words/terms';
import { addUp } from './amounts';
import { AmountField, amountIn } from './order-fields';
import { cannotSendStep, isCannotSend } from './record-refund-steps';
import type { OrderPath, OrderProps } from './shown-order';

function Parts({ of: parts }: { of: OperationView[] }) {
  const byHand = parts.filter(({ via }) => via === 'outside');
  return (
    <>
      <Rows
        rows={parts.map(({ via, amount }) => ({ via, amount }))}
        columns={[
          [t('Through', 'عن طريق'), ({ via }) => term(via)],
          [t('Part', 'الجزء'), ({ amount }) => <Amount of={amount} />, 'figure'],
        ]}
      />
      {byHand.length > 0 && (
        <Notice tone="warn">
          {t('Sanad cannot send', 'لا يستطيع سند إرسال')}{' '}
          <Amount of={addUp(byHand.map(({ amount }) => amount))} />
          {t(
            '. That part stays under Money until somebody pays the customer and records it.',
            '. يبقى هذا الجزء في المدفوعات حتى يدفعه موظف للعميل ويسجّله.',
          )}
        </Notice>
      )}
    </>
  );
}

function sendingStep(path: OrderPath, body: AskRefund, preview: RefundView): Step {
  const parts = [preview, ...preview.other_parts];
  return {
    says:
      preview.state === 'awaiting_approval'
        ? t('A second person must approve it before it is sent.', 'لن يُرسل حتى يوافق عليه شخص ثانٍ.')
        : t('It is sent once, and cannot be taken back.', 'يُرسل مرة واحدة، ولا يمكن التراجع عنه.'),
    body: (
      <>
        <Facts
          large
          of={[
            [t('Amount', 'المبلغ'), <Amount of={addUp(parts.map(({ amount }) => amount))} />],
            parts.length === 1 && [t('Through', 'عن طريق'), term(preview.via)],
          ]}
        />
        {parts.length > 1 && <Parts of={parts} />}
        {preview.via === 'salla' && (
          <Hint>
            {t(
              "Sanad reads Salla's payments just before it sends, and may split the refund across them. Money shows any part that is left to pay by hand.",
              'يقرأ سند دفعات سلة قبل الإرسال مباشرة، وقد يوزّع الاسترداد عليها. ويظهر في المدفوعات أي جزء يبقى ليُدفع يدويًا.',
            )}
          </Hint>
        )}
      </>
    ),
    confirm: t('Send the refund', 'أرسل الاسترداد'),
    isDangerous: true,
    send: (_form, write) => write('POST /v1/stores/{store}/orders/{id}/refunds', { path, body }),
  };
}

interface RefundOptions {
  version: number;
  /** Whether the person has `payments.record`. */
  mayRecord: boolean;
  /** What the amount starts at. */
  owed?: Money;
}

/** Asks for the amount. The API's preview then decides whether it is sent, or must be paid by hand. */
export async function refundStep(
  { order, path }: OrderProps,
  { version, mayRecord, owed }: RefundOptions,
): Promise<Step> {
  const { refundable } = await call('GET /v1/stores/{store}/orders/{id}/payments', { path });
  return {
    says: t(
      'The money goes back the way that it was paid, where Sanad can send it. You will see the details before anything is sent.',
      'يُردّ المبلغ بطريقة الدفع نفسها متى استطاع سند إرساله. وسترى التفاصيل قبل إرسال أي شيء.',
    ),
    body: (
      <>
        <Facts of={[[t('Left to refund', 'المتبقي للاسترداد'), <Amount of={refundable} />]]} />
        <AmountField order={order} defaultValue={owed?.amount} />
        <ReasonField />
      </>
    ),
    confirm: t('Continue', 'متابعة'),
    send: async (form) => {
      const asked = { amount: amountIn(form, order), reason: form.required('reason') };
      const body = { ...asked, expected_version: version };
      try {
        const preview = await call('POST /v1/stores/{store}/orders/{id}/refunds', {
          path,
          query: { preview: true },
          body,
        });
        return followedBy(sendingStep(path, body, preview));
      } catch (error) {
        if (!isCannotSend(error)) throw error;
        return followedBy(cannotSendStep({ order, path }, asked, mayRecord));
      }
    },
  };
}
