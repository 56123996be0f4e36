import { Group } from '@mantine/core';
import type { OperationView, PaymentsView } from '@sanad/orders';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { VerdictField } from '../parts/fields';
import { Entry, Facts, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { RowsInPages } from '../parts/paged';
import { postWithReason } from '../parts/post-with-reason';
import type { Step } from '../parts/step';
import { Amount, Detail, NOTHING, State, When, Who } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term, termOrItself } from '../words/terms';
import { AmountField, amountIn } from './order-fields';
import { dashboardRefundStep, PaymentReferenceField } from './refund-steps';
import type { OfOrder } from './shown-order';

function OperationActions({ of: { id, kind, state, via } }: { of: OperationView }) {
  const { path } = useStore();
  const own = `${path}/${kind === 'refund' ? 'refunds' : 'payment-operations'}/${id}`;
  if (state === 'awaiting_approval')
    return (
      <>
        <Action
          main
          label={t('Approve the refund', 'وافق على الاسترداد')}
          needs="refunds.approve"
          step={postWithReason(
            `${own}/approve`,
            t(
              'It is sent once, and cannot be taken back. Whoever asked for it cannot approve it.',
              'يُرسل مرة واحدة ولا يمكن التراجع عنه. ولا يوافق عليه من طلبه.',
            ),
            { isDangerous: true },
          )}
        />
        <Action
          label={t('Withdraw the refund', 'اسحب الاسترداد')}
          needs="refunds.ask"
          step={postWithReason(`${own}/cancel`, t('It will not be sent.', 'لن يُرسل.'))}
        />
      </>
    );
  const choices = [
    { value: 'true', label: t('The money moved', 'تحرّك المبلغ') },
    { value: 'false', label: t('It did not', 'لم يتحرك') },
  ];
  return (
    state === 'unknown' && (
      <Action
        main
        label={t('Say what happened', 'حدّد ما حدث')}
        needs="payments.record"
        step={postWithReason(
          `${own}/review`,
          t(
            'The journal follows your word. Nothing is sent again.',
            'سيُقيَّد في الدفتر ما تقوله، ولن يُعاد إرسال شيء.',
          ),
          {
            fields: (
              <VerdictField
                name="succeeded"
                label={
                  via === 'salla'
                    ? t("What does Salla's dashboard show?", 'ماذا يظهر في لوحة تحكم سلة؟')
                    : t("What does the provider's dashboard show?", 'ماذا يظهر في لوحة مزوّد الدفع؟')
                }
                choices={choices}
              />
            ),
            terms: (form) => ({ succeeded: form.text('succeeded') === 'true' }),
          },
        )}
      />
    )
  );
}

function Journal({ path, of: { entries } }: { path: string; of: PaymentsView }) {
  const reversed = new Set(entries.flatMap(({ kind, concerns }) => (kind === 'reversal' ? concerns : [])));
  const rows = entries.filter(({ kind }) => kind !== 'match').toReversed();
  const reversing = ({ id, kind, amount, source }: (typeof entries)[number]): Step =>
    postWithReason(
      `${path}/payments/${id}/reversal`,
      source === 'provider'
        ? t(
            'Takes the entry out of the sums. Sanad then asks the provider again for what the order still needs, which can charge or refund the card.',
            'يُخرج القيد من المجاميع. ثم يطلب سند من مزوّد الدفع ما يلزم الطلب من جديد، وقد يخصم من البطاقة أو يردّ إليها.',
          )
        : t(
            'Takes a wrong entry out of the sums, and the order follows. The entry stays on the record.',
            'يُخرج قيدًا خاطئًا من المجاميع، ويتبعه الطلب. ويبقى القيد في السجل.',
          ),
      { isDangerous: true, fields: <Facts of={[[term(kind), <Amount of={amount} />]]} /> },
    );
  return (
    rows.length > 0 && (
      <RowsInPages
        rows={rows}
        columns={[
          [
            t('Entry', 'القيد'),
            ({ id, kind, set_aside }) => (
              <>
                {term(kind)} {(set_aside !== null || reversed.has(id)) && <State is="ignored" />}
              </>
            ),
          ],
          [t('When', 'الوقت'), ({ occurred_at }) => <When at={occurred_at} />],
          [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
          [t('Amount', 'المبلغ'), ({ amount }) => <Amount of={amount} />, 'figure'],
          [
            null,
            (entry) =>
              entry.kind !== 'reversal' &&
              !reversed.has(entry.id) && (
                <Action label={t('Reverse', 'اعكس القيد')} needs="payments.record" step={reversing(entry)} />
              ),
          ],
        ]}
      />
    )
  );
}

export function Payments({ order, path }: OfOrder) {
  const read = useRead<PaymentsView>(`${path}/payments`);
  const recording: Step = {
    says: t(
      'Records a transfer or cash that the customer has paid. No money is taken.',
      'يسجّل حوالة أو نقدًا دفعه العميل، ولا يُسحب أي مال.',
    ),
    body: (
      <>
        <AmountField order={order} />
        <PaymentReferenceField />
        {order.payment_method === 'cod' && (
          <VerdictField
            name="method"
            label={t('Who has the money?', 'من استلم المبلغ؟')}
            choices={[
              {
                value: 'bank',
                label: t(
                  'The store, so less is collected at the door',
                  'المتجر، فيُخصم مما يُحصَّل عند الاستلام',
                ),
              },
              {
                value: 'cod',
                label: t('The carrier, who collected it at the door', 'شركة الشحن، وقد حصّلته عند الاستلام'),
              },
            ]}
          />
        )}
      </>
    ),
    send: (form, write) =>
      write(`${path}/payments`, {
        amount: amountIn(form, order),
        reference: form.text('reference'),
        method: form.text('method'),
      }),
  };
  const isUnpaid = ['pending', 'partially_captured', 'failed'].includes(order.states.payment);
  const hasUnknownRefund = read.data?.entries.some(
    ({ kind, amount }) => kind === 'refund' && amount === null,
  );
  return (
    <Section
      title={t('Money', 'المدفوعات')}
      actions={
        <>
          {isUnpaid && (
            <Action label={t('Record a payment', 'سجّل دفعة')} needs="payments.record" step={recording} />
          )}
          {hasUnknownRefund && (
            <Action
              label={t("Record Salla's refund", 'سجّل استرداد سلة')}
              needs="payments.record"
              step={dashboardRefundStep({ order, path })}
            />
          )}
        </>
      }
    >
      <Loaded read={read}>
        {(money) => {
          const underWay = money.operations.filter(({ state }) => state !== 'succeeded');
          return (
            <>
              <Facts
                of={[
                  [t('Method', 'طريقة الدفع'), termOrItself(order.payment_method ?? NOTHING)],
                  [t('Paid', 'المدفوع'), <Amount of={money.captured} />],
                  [t('Refunded', 'المسترد'), <Amount of={money.refunded} />],
                  money.cod && [
                    t('At the door', 'عند الاستلام'),
                    <>
                      <Amount of={money.cod.amount} /> <State is={money.cod.state} />
                    </>,
                  ],
                ]}
              />
              {underWay.length > 0 && (
                <ul className="entries">
                  {underWay.map((one) => (
                    <Entry key={one.id} actions={<OperationActions of={one} />}>
                      <Group gap="xs">
                        {term(one.kind)} <Amount of={one.amount} /> <State is={one.state} />
                      </Group>
                      <Detail>{one.detail}</Detail>
                    </Entry>
                  ))}
                </ul>
              )}
              <Journal path={path} of={money} />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
