import { Group, Text } from '@mantine/core';
import type { Order } from '@sanad/contracts';
import type { FulfillmentView, HandlingView } from '@sanad/orders';
import type { ShipmentView } from '@sanad/shipments';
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
import { OverrideField } from './order-fields';
import { Units } from './units';

function FulfillmentActions({
  of: { id, excess, state, parcels },
  version,
}: {
  of: FulfillmentView;
  version: number;
}) {
  const { path } = useStore();
  const rulings =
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
  const outcomes = [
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
            `${path}/fulfillments/${id}/override`,
            t(
              'The order and its stock follow your word. Ask the warehouse first.',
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
                ruling: form.text('ruling'),
                override: form.text('override'),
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
            `${path}/shipping/parcels/${doubted.parcel_id}/review`,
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
                outcome: form.text('outcome'),
                shipment_id: form.digits('shipment_id'),
              }),
            },
          )}
        />
      )}
    </>
  );
}

export function Parcels({ order, handling }: { order: Order; handling: HandlingView | undefined }) {
  const { path, branchName } = useStore();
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
      {order.channel === null ? (
        <PagedRows<ShipmentView>
          path={`${path}/shipments`}
          query={{ order_id: order.id }}
          empty={t(
            'It has no shipment in Salla yet. One appears here with its label.',
            'ليس له شحنة في سلة بعد. ستظهر هنا عند صدور بوليصتها.',
          )}
          columns={shipmentColumns(path)}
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
