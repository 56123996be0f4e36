import { Button, Text } from '@mantine/core';
import type { ShipmentView } from '@sanad/contracts/api';
import { type ReactNode, use } from 'react';
import { urlOf } from '../api/client';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { ChoiceField, ReasonField, TextField } from '../parts/fields';
import { Facts, Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Loaded } from '../parts/loaded';
import { Rows } from '../parts/rows';
import { followedBy, type Step } from '../parts/step';
import { Ltr, NOTHING, State, UserText, When, Who } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { Me } from '../session/me';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';
import { Conflicts, Observations, type ShipmentPath } from './custody';
import { waybillOf } from './shipment-columns';

const EVENTS = choicesOf(['picked_up', 'delivered']);

const NOT_USED: Step = {
  says: t(
    'Your time is recorded and not used, because another source has reported one meanwhile. To use yours, correct the time again.',
    'سُجّل الوقت الذي أدخلته ولم يُعتمد، لأن مصدرًا آخر أبلغ عن وقت في هذه الأثناء. لاعتماد وقتك، صحّح الوقت من جديد.',
  ),
};

function ShipmentActions({
  of: { picked_up_at, delivered_at },
  path,
}: {
  of: ShipmentView;
  path: ShipmentPath;
}) {
  const { timezone } = useStore().store;
  const me = use(Me);
  const timing: Step = {
    says: t(
      'It replaces the time that stands now. The other evidence stays on the record.',
      'يحلّ محل الوقت المعتمد الآن، وتبقى بقية الأدلة في السجل.',
    ),
    body: (
      <>
        <ChoiceField name="type" label={t('What', 'الحدث')} choices={EVENTS} defaultValue="picked_up" />
        <TextField
          name="at"
          field="occurred_at"
          type="datetime-local"
          label={t("When, by the store's clock", 'الوقت بتوقيت المتجر')}
          description={<Ltr>{timezone}</Ltr>}
        />
        <ReasonField />
      </>
    ),
    send: async (form, write) => {
      const type = form.choice('type', EVENTS);
      const { correction } = await write('POST /v1/stores/{store}/shipments/{id}/corrections', {
        path,
        body: {
          actor: me?.name ?? '',
          reason: form.required('reason'),
          type,
          occurred_at: `${form.required('at')}:00`,
          timezone,
          // Only a reviewed correction overrides a reported time. With no report yet, a carrier's later scan should still count.
          reviewed_by: (type === 'delivered' ? delivered_at : picked_up_at) ? me?.name : undefined,
        },
      });
      return correction.used ? undefined : followedBy(NOT_USED);
    },
  };
  return (
    <>
      <Action
        label={
          picked_up_at ? t('Correct a time', 'صحّح وقتًا') : t('Record the pickup', 'سجّل استلام شركة الشحن')
        }
        needs="shipments.review"
        step={timing}
      />
      <Button
        component="a"
        href={urlOf('GET /v1/stores/{store}/shipments/{id}/document', { path })}
        download="evidence.html"
        variant="default"
        size="xs"
      >
        {t('Download the evidence', 'نزّل الأدلة')}
      </Button>
    </>
  );
}

function Summary({ of: item }: { of: ShipmentView }) {
  const { branchName } = useStore();
  const timeWithSource = (at: string | null, source: string | null): ReactNode => (
    <>
      <When at={at} />
      {source && (
        <Text size="xs" c="dimmed">
          <Who>{source}</Who>
        </Text>
      )}
    </>
  );
  return (
    <Section>
      <Facts
        of={[
          [t('Order', 'الطلب'), <OrderLink id={item.order_id} />],
          [t('Carrier', 'شركة الشحن'), <UserText>{item.carrier_name ?? NOTHING}</UserText>],
          [t('Branch', 'الفرع'), <UserText>{branchName(item.branch_id)}</UserText>],
          [t('Picked up', 'وقت الاستلام'), timeWithSource(item.picked_up_at, item.pickup_source)],
          [t('Delivered', 'وقت التوصيل'), timeWithSource(item.delivered_at, item.delivery_source)],
          [
            t('Pickup time in Salla', 'وقت الاستلام في سلة'),
            <State is={item.pickup_sync.state === 'none' ? 'not_sent' : item.pickup_sync.state} />,
          ],
        ]}
      />
    </Section>
  );
}

export default function ShipmentPage() {
  const { store, page } = useStore();
  const path = { store: store.id, id: usePathParam('id') };
  const read = useRead('GET /v1/stores/{store}/shipments/{id}/evidence', { path });
  const shipment = read.data?.shipment;
  return (
    <Page
      title={t('Shipment', 'الشحنة')}
      id={shipment && waybillOf(shipment)}
      back={[`${page}/shipments`, t('Shipments', 'الشحنات')]}
      beside={shipment && <State is={shipment.status} />}
      actions={shipment && <ShipmentActions of={shipment} path={path} />}
    >
      <Loaded read={read}>
        {(evidence) => (
          <>
            <Summary of={evidence.shipment} />
            <Conflicts of={evidence.shipment} path={path} />
            <Observations of={evidence} path={path} />
            {evidence.reviews.length > 0 && (
              <Section title={t('Reviews', 'المراجعات')}>
                <Rows
                  rows={evidence.reviews}
                  columns={[
                    [t('When', 'الوقت'), ({ reviewed_at }) => <When at={reviewed_at} />],
                    [
                      t('Verdict', 'الحكم'),
                      ({ verdict }) => (verdict === 'uphold' ? t('Upheld', 'اعتماد') : t('Rejected', 'رفض')),
                    ],
                    [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
                    [t('Reason', 'السبب'), ({ reason }) => <UserText>{reason}</UserText>],
                  ]}
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
