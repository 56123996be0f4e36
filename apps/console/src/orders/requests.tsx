import { Group, Text } from '@mantine/core';
import type { HandlingView } from '@sanad/contracts/api';
import { Action } from '../parts/dialog';
import { VerdictField } from '../parts/fields';
import { Entry, Section } from '../parts/layout';
import { postWithReason } from '../parts/post-with-reason';
import { Detail, State, UserText, When, Who } from '../parts/text';
import { t } from '../words/language';
import { term } from '../words/terms';
import type { OrderPath, OrderProps } from './shown-order';
import { Units } from './units';

function RequestActions({
  path,
  of: { id, kind, state },
  isInDoubt,
}: {
  path: OrderPath;
  of: HandlingView['requests'][number];
  isInDoubt: boolean;
}) {
  if (state !== 'pending') return null;

  const needs = kind === 'cancel' ? 'orders.cancel' : 'orders.address';
  if (!isInDoubt)
    return (
      <Action
        label={t('Withdraw the request', 'اسحب طلب التعديل')}
        needs={needs}
        step={postWithReason(
          'POST /v1/stores/{store}/orders/{id}/requests/{part}/withdraw',
          { ...path, part: id },
          t(
            'If it has not reached Salla yet, the order goes on as it was.',
            'إن لم يصل إلى سلة بعد فسيستمر الطلب كما كان.',
          ),
        )}
      />
    );
  // A cancel that Salla has applied ends by itself.
  const choices = [
    ...(kind === 'cancel' ? [] : [{ value: 'true', label: t('Salla has applied it', 'طبّقته سلة') }]),
    { value: 'false', label: t('Salla has not applied it', 'لم تطبّقه سلة') },
  ];
  return (
    <Action
      main
      label={t('Say what happened', 'حدّد ما حدث')}
      needs={needs}
      step={postWithReason(
        'POST /v1/stores/{store}/orders/{id}/requests/{part}/review',
        { ...path, part: id },
        t(
          'The order follows your answer. Nothing is sent again.',
          'سيتبع الطلب ما تقوله، ولن يُعاد إرسال شيء.',
        ),
        {
          fields: (
            <VerdictField
              name="applied"
              label={t("What does Salla's dashboard show?", 'ماذا يظهر في لوحة تحكم سلة؟')}
              choices={choices}
            />
          ),
          terms: (form) => ({ applied: form.text('applied') === 'true' }),
        },
      )}
    />
  );
}

const Asked = ({ by, at, why }: { by: string; at: string; why: string }) => (
  <Text size="xs" c="dimmed">
    <When at={at} /> · <Who>{by}</Who> · <UserText>{why}</UserText>
  </Text>
);

/** What people, and Sanad itself, have asked of an order. */
export function Requests({
  order,
  path,
  handling: { holds, requests, reships },
  isInDoubt,
}: OrderProps & { handling: HandlingView; isInDoubt: boolean }) {
  if (holds.length + requests.length + reships.length === 0) return null;
  const hasLeft = (reshipId: string): boolean =>
    order.handling?.fulfillments.some(
      ({ reship_id, state }) => reship_id === reshipId && state === 'shipped',
    ) ?? false;
  return (
    <Section title={t('Holds and requests', 'التعليق وطلبات التعديل')}>
      <ul className="entries">
        {holds.map(({ id, kind, actor, placed_at, reason }) => (
          <Entry key={id}>
            <Group gap="xs">
              {term(kind)} <State is="on_hold" />
            </Group>
            <Asked by={actor} at={placed_at} why={reason} />
          </Entry>
        ))}
        {requests.map((request) => (
          <Entry key={request.id} actions={<RequestActions path={path} of={request} isInDoubt={isInDoubt} />}>
            <Group gap="xs">
              {term(request.kind)} <State is={request.state} />
            </Group>
            <Asked by={request.actor} at={request.asked_at} why={request.reason} />
            <Detail>{request.detail}</Detail>
          </Entry>
        ))}
        {reships.map(({ id, withdrawn, shares, actor, asked_at, reason }) => (
          <Entry
            key={id}
            actions={
              !withdrawn &&
              !hasLeft(id) && (
                <Action
                  label={t('Withdraw the reship', 'اسحب إعادة الشحن')}
                  needs="orders.reship"
                  step={postWithReason(
                    'POST /v1/stores/{store}/orders/{id}/reships/{part}/withdraw',
                    { ...path, part: id },
                    t('Stops whatever of it has not left.', 'يوقف ما لم يخرج منها بعد.'),
                  )}
                />
              )
            }
          >
            <div>
              {t('Ship again:', 'إعادة شحن:')}{' '}
              <Units order={order} of={shares.flatMap(({ units }) => units)} />{' '}
              {withdrawn && <State is="withdrawn" />}
            </div>
            <Asked by={actor} at={asked_at} why={reason} />
          </Entry>
        ))}
      </ul>
    </Section>
  );
}
