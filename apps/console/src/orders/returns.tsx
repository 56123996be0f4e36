import type { Order, Store } from '@sanad/contracts';
import type { Permission } from '@sanad/http';
import type { ReturnView } from '@sanad/orders';
import { call } from '../api/client';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { VerdictField } from '../parts/fields';
import { Entry, Facts, Hint, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { postWithReason } from '../parts/post-with-reason';
import type { Step } from '../parts/step';
import { Amount, State, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { BranchField, ReshipFields, reshipIn } from './order-fields';
import { isPaidByHand } from './refund-steps';
import { Units, UnitsFields, unitsIn } from './units';

type Offered = [label: string, needs: Permission, step: Step];

function stepsOf(
  order: Order,
  one: ReturnView,
  path: string,
  { stock_owner }: Store,
): Record<ReturnView['next_actions'][number], Offered> {
  const resolutions = [
    { value: 'refund', label: t('Refund what came back', 'ردّ قيمة ما أُرجع') },
    { value: 'replace', label: t('Send a replacement', 'أرسل بديلًا') },
    { value: 'none', label: t('Neither', 'لا هذا ولا ذاك') },
  ];
  return {
    approve: [
      t('Approve the return', 'اقبل الإرجاع'),
      'returns.decide',
      {
        says: t('The goods are then expected back.', 'ستُنتظر عودة البضاعة بعدها.'),
        send: (_form, write) => write(`${path}/approve`),
      },
    ],
    reject: [
      t('Reject the return', 'ارفض الإرجاع'),
      'returns.decide',
      postWithReason(`${path}/reject`, t('It ends, with no refund.', 'ينتهي طلب الإرجاع دون ردّ مبلغ.')),
    ],
    withdraw: [
      t('Withdraw the return', 'اسحب الإرجاع'),
      'returns.open',
      postWithReason(
        `${path}/withdraw`,
        t('It ends, and no goods are expected.', 'ينتهي طلب الإرجاع، ولا تُنتظر أي بضاعة.'),
      ),
    ],
    receive: [
      t('Receive the goods', 'استلم البضاعة'),
      'returns.receive',
      {
        says: t('They are not for sale until they have been inspected.', 'لن تُعرض للبيع حتى تُفحص.'),
        body: (
          <>
            <BranchField chosen={one.location ?? order.branch_id} />
            <UnitsFields
              order={order}
              of={one.lines}
              filled={one.received.length > 0 ? one.received : one.lines}
              legend={t('Arrived so far', 'ما وصل حتى الآن')}
            />
          </>
        ),
        send: (form, write) =>
          write(`${path}/receive`, {
            location: form.text('location'),
            lines: unitsIn(form, one.lines),
            inspect: true,
          }),
      },
    ],
    inspect: [
      t('Inspect the goods', 'افحص البضاعة'),
      'returns.receive',
      {
        says:
          stock_owner === 'salla'
            ? t(
                'Give the totals so far. Salla owns the stock, so add restocked units in its dashboard too.',
                'أدخل الإجمالي حتى الآن. سلة هي مرجع المخزون، فأضف الوحدات المعادة في لوحة تحكمها أيضًا.',
              )
            : t(
                'Give the totals so far. Restocked units are for sale again.',
                'أدخل الإجمالي حتى الآن. وما يُعاد إلى المخزون يُعرض للبيع من جديد.',
              ),
        body: (
          <>
            <UnitsFields
              order={order}
              of={one.received}
              filled={one.restocked}
              name="restock"
              legend={t('Restock', 'يُعاد إلى المخزون')}
            />
            <UnitsFields
              order={order}
              of={one.received}
              filled={one.written_off}
              name="write_off"
              legend={t('Write off', 'يُشطب')}
            />
          </>
        ),
        send: (form, write) =>
          write(`${path}/inspect`, {
            lines: one.received.map(({ id }) => ({
              id,
              restock: form.number(`restock ${id}`),
              write_off: form.number(`write_off ${id}`),
            })),
          }),
      },
    ],
    settle: [
      t('Settle the return', 'سوِّ الإرجاع'),
      'returns.decide',
      {
        says: isPaidByHand(order)
          ? t(
              'It covers the units that have arrived, and ends the return. For a refund, first pay the customer and record that on the order.',
              'تشمل التسوية الوحدات التي وصلت، وبها ينتهي الإرجاع. وللاسترداد ادفع للعميل أولًا وسجّل ذلك على الطلب.',
            )
          : t(
              'It covers the units that have arrived, and ends the return. A refund is sent at once, unless it needs a second person.',
              'تشمل التسوية الوحدات التي وصلت، وبها ينتهي الإرجاع. ويُرسل الاسترداد فورًا ما لم يحتج إلى موافقة شخص ثانٍ.',
            ),
        restsOn: { seen: one, readNow: () => call('GET', path) },
        body: (
          <>
            <Facts of={[[t('A refund would be', 'قيمة الاسترداد'), <Amount of={one.refund_due} />]]} />
            <VerdictField
              name="resolution"
              label={t('What does the customer get?', 'ماذا يأخذ العميل؟')}
              choices={resolutions}
            />
            <ReshipFields order={order} />
          </>
        ),
        send: (form, write) =>
          write(`${path}/settle`, {
            resolution: form.text('resolution'),
            ...reshipIn(form, order),
          }),
      },
    ],
  };
}

function Return({ order, id }: { order: Order; id: string }) {
  const { store, path: storePath } = useStore();
  const path = `${storePath}/returns/${id}`;
  const read = useRead<ReturnView>(path);
  const one = read.data;
  const actions = one?.next_actions.map((name) => {
    const [label, needs, step] = stepsOf(order, one, path, store)[name];
    return <Action key={name} label={label} needs={needs} step={step} />;
  });
  return (
    <Entry actions={actions}>
      <Loaded read={read}>
        {({ lines, state, reason }) => (
          <>
            <div>
              <Units order={order} of={lines} /> <State is={state} />
            </div>
            <Hint>
              <UserText>{reason}</UserText>
            </Hint>
          </>
        )}
      </Loaded>
    </Entry>
  );
}

export function Returns({ order }: { order: Order }) {
  const returns = order.handling?.returns ?? [];
  return (
    returns.length > 0 && (
      <Section title={t('Returns', 'المرتجعات')}>
        <ul className="entries">
          {returns.map(({ id }) => (
            <Return key={id} order={order} id={id} />
          ))}
        </ul>
      </Section>
    )
  );
}
