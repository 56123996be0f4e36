import { Group } from '@mantine/core';
import type { Invoice, OperationView } from '@sanad/contracts/api';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { VerdictField } from '../parts/fields';
import { Entry, Facts, Hint, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { postWithReason } from '../parts/post-with-reason';
import type { Step } from '../parts/step';
import { Amount, Detail, Ltr, NOTHING, State } from '../parts/text';
import { t } from '../words/language';
import { term, termOrItself } from '../words/terms';
import { minorOf } from './amounts';
import { Journal } from './journal';
import { AmountField, amountIn, PaymentFields, paymentIn } from './order-fields';
import { dashboardRefundStep, recordPartStep, recordRefundStep } from './record-refund-steps';
import type { OrderProps } from './shown-order';

function OperationActions({ of: operation, ...orderProps }: OrderProps & { of: OperationView }) {
  const { id, kind, state, via } = operation;
  const path = { ...orderProps.path, id };
  if (state === 'awaiting_approval')
    return (
      <>
        <Action
          main
          label={t('Approve the refund', 'وافق على الاسترداد')}
          needs="refunds.approve"
          step={postWithReason(
            'POST /v1/stores/{store}/refunds/{id}/approve',
            path,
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
          step={postWithReason(
            'POST /v1/stores/{store}/refunds/{id}/cancel',
            path,
            t('It will not be sent.', 'لن يُرسل.'),
          )}
        />
      </>
    );
  if (state === 'to_record')
    return (
      <>
        <Action
          main
          label={t('Record as paid', 'سجّله مدفوعًا')}
          needs="payments.record"
          step={recordPartStep(orderProps, operation)}
        />
        <Action
          label={t('Withdraw this part', 'اسحب هذا الجزء')}
          needs="refunds.ask"
          step={postWithReason(
            'POST /v1/stores/{store}/refunds/{id}/cancel',
            path,
            t(
              'This part will not be paid. The parts that were sent stay as they are.',
              'لن يُدفع هذا الجزء، وتبقى الأجزاء التي أُرسلت كما هي.',
            ),
          )}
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
          `POST /v1/stores/{store}/${kind === 'refund' ? 'refunds' : 'payment-operations'}/{id}/review`,
          path,
          t(
            'The journal follows your answer. Nothing is sent again.',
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

const Invoices = ({ of: invoices }: { of: Invoice[] }) =>
  invoices.map(({ id, kind, number, credited_invoice }) => (
    <div key={id}>
      {termOrItself(kind ?? 'invoice')} <Ltr>{number}</Ltr>
      {credited_invoice && (
        <>
          {t(', for invoice', '، للفاتورة')} <Ltr>{credited_invoice}</Ltr>
        </>
      )}
    </div>
  ));

export function Payments({ order, path }: OrderProps) {
  const read = useRead('GET /v1/stores/{store}/orders/{id}/payments', { path });
  const recording: Step = {
    says: t(
      'Records a transfer or cash that the customer has paid. No money is taken.',
      'يسجّل حوالة أو نقدًا دفعه العميل، ولا يُسحب أي مال.',
    ),
    body: (
      <>
        <AmountField order={order} />
        <PaymentFields />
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
      write('POST /v1/stores/{store}/orders/{id}/payments', {
        path,
        body: { amount: amountIn(form, order), ...paymentIn(form), method: form.text('method') },
      }),
  };
  const isUnpaid = ['pending', 'partially_captured', 'failed'].includes(order.states.payment);
  return (
    <Section
      title={t('Money', 'المدفوعات')}
      actions={
        <>
          {isUnpaid && (
            <Action label={t('Record a payment', 'سجّل دفعة')} needs="payments.record" step={recording} />
          )}
          {minorOf(read.data?.refundable) > 0 && (
            <Action
              label={t('Record a refund', 'سجّل استردادًا')}
              needs="payments.record"
              step={recordRefundStep({ order, path })}
            />
          )}
          {read.data?.salla_refund_unclear && (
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
                  [
                    t('Method', 'طريقة الدفع'),
                    order.payment_method === 'waiting'
                      ? t('Not known yet', 'لم تُعرف بعد')
                      : termOrItself(order.payment_method ?? NOTHING),
                  ],
                  [t('Paid', 'المدفوع'), <Amount of={money.captured} />],
                  [t('Refunded', 'المسترد'), <Amount of={money.refunded} />],
                  money.cod && [
                    t('At the door', 'عند الاستلام'),
                    <>
                      <Amount of={money.cod.amount} /> <State is={money.cod.state} />
                    </>,
                  ],
                  order.total &&
                    order.amount_to_collect === null && [
                      t('To collect', 'المطلوب تحصيله'),
                      <State is="unknown" />,
                    ],
                  order.invoices?.length
                    ? [t('Invoices', 'الفواتير'), <Invoices of={order.invoices} />]
                    : null,
                ]}
              />
              {underWay.length > 0 && (
                <ul className="entries">
                  {underWay.map((operation) => (
                    <Entry
                      key={operation.id}
                      actions={<OperationActions order={order} path={path} of={operation} />}
                    >
                      <Group gap="xs">
                        {operation.split_id ? t('Part of a refund', 'جزء من استرداد') : term(operation.kind)}{' '}
                        <Amount of={operation.amount} /> <State is={operation.state} />
                      </Group>
                      {operation.state === 'to_record' && (
                        <Hint>
                          {t(
                            'Sanad cannot send this part. Somebody in finance pays the customer, and then records it.',
                            'لا يستطيع سند إرسال هذا الجزء. يدفعه موظف المالية للعميل، ثم يسجّله.',
                          )}
                        </Hint>
                      )}
                      <Detail>{operation.detail}</Detail>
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
