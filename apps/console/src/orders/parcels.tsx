import { Group, Text } from '@mantine/core';
import {
  type FulfillmentView,
  type HandlingView,
  type OverrideFulfillment,
  type ReviewLabel,
  salesChannelOf,
} from '@sanad/contracts/api';
import { Fragment } from 'react';
import { Action } from '../parts/dialog';
import { NumberField, VerdictField } from '../parts/fields';
import { Entry, Hint, Section } from '../parts/layout';
import { Empty } from '../parts/loaded';
import { PagedRows } from '../parts/paged';
import { postWithReason } from '../parts/post-with-reason';
import { Detail, Ltr, State, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { shipmentColumns } from '../shipments/shipment-columns';
import { t } from '../words/language';
import type { Choice } from '../words/terms';
import { OverrideField, OVERRIDES } from './order-fields';
import type { ShownOrder } from './shown-order';
import { Units } from './units';

function FulfillmentActions({
  of: { id, excess, state, parcels },
  version,
}: {
  of: FulfillmentView;
  version: number;
}) {
  const { path } = useStore();
  const rulings: Choice<OverrideFulfillment['ruling']>[] =
    excess.length > 0
      ? [
          { value: 'accept_excess', label: t('The extra units did leave', 'خرجت الوحدات الزائدة فعلًا') },
          { value: 'dismiss_excess', label: t('The report was wrong', 'تقرير المستودع خاطئ') },
        ]
      : [
          {
            value: 'stopped',
            label: t('It has stopped, and will ship nothing more', 'توقف ولن يشحن شيئًا آخر'),
          },
        ];
  const outcomes: Choice<ReviewLabel['outcome']>[] = [
    { value: 'issued', label: t('A label was issued', 'صدرت بوليصة') },
    { value: 'not_issued', label: t('There is none', 'لم تصدر بوليصة') },
  ];
  const doubted = parcels.find(({ label }) => label?.state === 'unknown')?.label;
  return (
    <>
      {(excess.length > 0 || state === 'stopping') && (
        <Action
          label={t('Speak for the warehouse', 'احسم الأمر عن المستودع')}
          needs="orders.override"
          step={postWithReason(
            'POST /v1/stores/{store}/fulfillments/{id}/override',
            { ...path, id },
            t(
              'The order and its stock follow your answer. Ask the warehouse first.',
              'سيتبع الطلب ومخزونه ما تقوله. اسأل المستودع أولًا.',
            ),
            {
              fields: (
                <>
                  <VerdictField
                    name="ruling"
                    label={t('What does the warehouse say?', 'ماذا يقول المستودع؟')}
                    choices={rulings}
                  />
                  <OverrideField />
                </>
              ),
              terms: (form) => ({
                expected_version: version,
                ruling: form.choice('ruling', rulings),
                override: form.choice('override', OVERRIDES),
              }),
            },
          )}
        />
      )}
      {doubted && (
        <Action
          main
          label={t('Settle the label', 'احسم أمر البوليصة')}
          needs="shipments.review"
          step={postWithReason(
            'POST /v1/stores/{store}/shipping/parcels/{id}/review',
            { ...path, id: doubted.parcel_id },
            t(
              'If there is none, the order is put on hold. Releasing it asks for a label again.',
              'إن لم تصدر بوليصة فسيُعلَّق الطلب، وعند رفع التعليق تُطلب من جديد.',
            ),
            {
              fields: (
                <>
                  <VerdictField
                    name="outcome"
                    label={t("What does Salla's dashboard show?", 'ماذا يظهر في لوحة تحكم سلة؟')}
                    choices={outcomes}
                  />
                  <NumberField
                    name="shipment_id"
                    label={t("Its shipment's id in Salla", 'معرّف شحنتها في سلة')}
                    optional
                  />
                </>
              ),
              terms: (form) => ({
                outcome: form.choice('outcome', outcomes),
                shipment_id: form.digits('shipment_id'),
              }),
            },
          )}
        />
      )}
    </>
  );
}

export function Parcels({ order, handling }: { order: ShownOrder; handling: HandlingView | undefined }) {
  const { path, page, branchName } = useStore();
  return (
    <Section title={t('Parcels', 'الطرود')}>
      {handling && handling.fulfillments.length > 0 && (
        <ul className="entries">
          {handling.fulfillments.map((fulfillment) => (
            <Entry
              key={fulfillment.id}
              actions={<FulfillmentActions of={fulfillment} version={handling.version} />}
            >
              <Group gap="xs">
                <Text size="sm" fw={600}>
                  <UserText>{branchName(fulfillment.location)}</UserText>
                </Text>
                <State is={fulfillment.state} />
              </Group>
              <Hint>
                <Units order={order} of={fulfillment.lines} />
              </Hint>
              {fulfillment.parcels.map(({ id, shipment_id, tracking_number, carrier, label }) => (
                <Fragment key={id}>
                  {tracking_number && !shipment_id && (
                    <div>
                      <UserText>{carrier}</UserText> <Ltr>{tracking_number}</Ltr>
                    </div>
                  )}
                  <Detail>{label?.detail}</Detail>
                </Fragment>
              ))}
            </Entry>
          ))}
        </ul>
      )}
      {salesChannelOf(order).issuesLabels ? (
        <PagedRows
          route="GET /v1/stores/{store}/shipments"
          path={path}
          query={{ order_id: order.id }}
          empty={t(
            'It has no shipment in Salla yet. One appears here with its label.',
            'ليس له شحنة في سلة بعد. ستظهر هنا عند صدور بوليصتها.',
          )}
          columns={shipmentColumns(page)}
        />
      ) : (
        handling?.fulfillments.length === 0 && (
          <Empty>
            {t(
              'No warehouse has it yet. Its parcels appear here once they are packed.',
              'لم يصل إلى مستودع بعد. ستظهر طروده هنا بعد تغليفها.',
            )}
          </Empty>
        )
      )}
    </Section>
  );
}
