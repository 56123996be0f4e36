import type { LineUnits, ReturnView, Store } from '@sanad/contracts/api';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { Entry, type Fact, Facts, Hint, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { postWithReason } from '../parts/post-with-reason';
import type { Step } from '../parts/step';
import { State, UserText } from '../parts/text';
import { type Permission, useMay } from '../session/me';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { BranchField } from './order-fields';
import { type ReturnContext, settleStep } from './settle-steps';
import type { OrderProps } from './shown-order';
import { totalsIn, Units, UnitsFields } from './units';

type Offered = [label: string, needs: Permission, step: Step];

function stepsOf(
  context: ReturnContext,
  { stock_owner }: Store,
): Record<ReturnView['next_actions'][number], Offered> {
  const { order, view, returnPath: path } = context;
  // Sanad completes an unpaid parcel's return by itself, and its quantities can still be corrected.
  const isCorrection = view.state === 'completed';
  return {
    approve: [
      t('Approve the return', 'اقبل الإرجاع'),
      'returns.decide',
      {
        says: t('The goods are then expected back.', 'ستُنتظر عودة البضاعة بعدها.'),
        send: (_form, write) => write('POST /v1/stores/{store}/returns/{id}/approve', { path }),
      },
    ],
    reject: [
      t('Reject the return', 'ارفض الإرجاع'),
      'returns.decide',
      postWithReason(
        'POST /v1/stores/{store}/returns/{id}/reject',
        path,
        t('It ends, with no refund.', 'ينتهي طلب الإرجاع دون ردّ مبلغ.'),
      ),
    ],
    withdraw: [
      t('Withdraw the return', 'اسحب الإرجاع'),
      'returns.open',
      postWithReason(
        'POST /v1/stores/{store}/returns/{id}/withdraw',
        path,
        t('It ends, and no goods are expected.', 'ينتهي طلب الإرجاع، ولا تُنتظر أي بضاعة.'),
      ),
    ],
    receive: [
      isCorrection ? t('Correct what arrived', 'صحّح ما وصل') : t('Receive the goods', 'استلم البضاعة'),
      'returns.receive',
      {
        says: t(
          'Give the totals so far. A lower number, or 0, corrects an earlier one. New units are not for sale until they have been inspected.',
          'أدخل الإجمالي حتى الآن، والرقم الأقل أو الصفر يصحّح ما سبق. ولن تُعرض الوحدات الجديدة للبيع حتى تُفحص.',
        ),
        body: (
          <>
            <BranchField chosen={view.location ?? order.branch_id} />
            <UnitsFields
              order={order}
              of={view.lines}
              filled={view.received.length > 0 ? view.received : view.lines}
              legend={t('Arrived so far', 'ما وصل حتى الآن')}
            />
          </>
        ),
        send: (form, write) =>
          write('POST /v1/stores/{store}/returns/{id}/receive', {
            path,
            body: {
              expected_version: view.order_version,
              location: form.required('location'),
              lines: totalsIn(form, view.lines),
              inspect: true,
            },
          }),
      },
    ],
    inspect: [
      isCorrection ? t('Correct the inspection', 'صحّح الفحص') : t('Inspect the goods', 'افحص البضاعة'),
      'returns.receive',
      {
        says:
          stock_owner === 'salla'
            ? t(
                'Give the totals so far, which replace the earlier ones. Salla owns the stock, so add restocked units in its dashboard too.',
                'أدخل الإجمالي حتى الآن ليحلّ محل السابق. سلة هي مرجع المخزون، فأضف الوحدات المعادة في لوحة تحكمها أيضًا.',
              )
            : t(
                'Give the totals so far, which replace the earlier ones. Restocked units are for sale again.',
                'أدخل الإجمالي حتى الآن ليحلّ محل السابق. وما يُعاد إلى المخزون يُعرض للبيع من جديد.',
              ),
        body: (
          <>
            <UnitsFields
              order={order}
              of={view.received}
              filled={view.restocked}
              name="restock"
              legend={t('Restock', 'يُعاد إلى المخزون')}
            />
            <UnitsFields
              order={order}
              of={view.received}
              filled={view.written_off}
              name="write_off"
              legend={t('Write off', 'يُشطب')}
            />
          </>
        ),
        send: (form, write) =>
          write('POST /v1/stores/{store}/returns/{id}/inspect', {
            path,
            body: {
              expected_version: view.order_version,
              lines: view.received.map(({ id }) => ({
                id,
                restock: form.number(`restock ${id}`),
                write_off: form.number(`write_off ${id}`),
              })),
            },
          }),
      },
    ],
    settle: [t('Settle the return', 'سوِّ الإرجاع'), 'returns.decide', settleStep(context)],
  };
}

function Return({ order, path, id }: OrderProps & { id: string }) {
  const { store } = useStore();
  const mayRecord = useMay()('payments.record');
  const returnPath = { ...path, id };
  const read = useRead('GET /v1/stores/{store}/returns/{id}', { path: returnPath });
  const view = read.data;
  const actions = view?.next_actions.map((name) => {
    const [label, needs, step] = stepsOf({ order, path, view, returnPath, mayRecord }, store)[name];
    return <Action key={name} label={label} needs={needs} step={step} />;
  });
  const unitsFact = (label: string, units: LineUnits[]): Fact | false =>
    units.length > 0 && [label, <Units order={order} of={units} />];
  return (
    <Entry actions={actions}>
      <Loaded read={read}>
        {({ lines, state, reason, received, restocked, written_off }) => (
          <>
            <div>
              <Units order={order} of={lines} /> <State is={state} />
            </div>
            <Hint>
              <UserText>{reason}</UserText>
            </Hint>
            {received.length > 0 && (
              <Facts
                of={[
                  unitsFact(t('Arrived', 'ما وصل'), received),
                  unitsFact(t('Restocked', 'أُعيد إلى المخزون'), restocked),
                  unitsFact(t('Written off', 'شُطب'), written_off),
                ]}
              />
            )}
          </>
        )}
      </Loaded>
    </Entry>
  );
}

export function Returns({ order, path }: OrderProps) {
  const returns = order.handling?.returns ?? [];
  return (
    returns.length > 0 && (
      <Section title={t('Returns', 'المرتجعات')}>
        <ul className="entries">
          {returns.map(({ id }) => (
            <Return key={id} order={order} path={path} id={id} />
          ))}
        </ul>
      </Section>
    )
  );
}
