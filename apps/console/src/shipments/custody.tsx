import { Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import type { EvidenceView, ShipmentView } from '@sanad/contracts/api';
import { use } from 'react';
import { Action } from '../parts/dialog';
import { Facts, Section } from '../parts/layout';
import { Empty } from '../parts/loaded';
import { RowsInPages } from '../parts/paged';
import { postWithReason } from '../parts/post-with-reason';
import type { Step } from '../parts/step';
import { Detail, Ltr, State, Tag, When, Who } from '../parts/text';
import { Me } from '../session/me';
import { t } from '../words/language';
import { term } from '../words/terms';

export interface ShipmentPath {
  store: string;
  id: string;
}

type Observation = ShipmentView['conflicts'][number]['observations'][number];

const SourceName = ({ of: { source, carrier } }: { of: Pick<Observation, 'source' | 'carrier'> }) => (
  <Who>{carrier ? `${source} (${carrier})` : source}</Who>
);

const VERDICTS = {
  uphold: t(
    'This time will stand over any other. If pickup times are sent to Salla, it is sent.',
    'سيُعتمد هذا الوقت دون غيره، ويُرسل إلى سلة إن كان إرسال الأوقات مفعّلًا.',
  ),
  reject: t('It will no longer count. It stays on the record.', 'لن يُحتسب بعد الآن، ويبقى في السجل.'),
};

function useReviewStep(path: ShipmentPath) {
  const actor = use(Me)?.name ?? '';
  return (item: Observation, verdict: keyof typeof VERDICTS, only_if_open = false): Step =>
    postWithReason(
      'POST /v1/stores/{store}/shipments/{id}/observations/{observation}/review',
      { ...path, observation: item.id },
      VERDICTS[verdict],
      {
        fields: (
          <Facts
            of={[
              [t('Who says so', 'المصدر'), <SourceName of={item} />],
              [t('When', 'الوقت'), <When at={item.occurred_at} />],
            ]}
          />
        ),
        terms: () => ({ actor, verdict, only_if_open }),
      },
    );
}

export function Conflicts({ of: shipment, path }: { of: ShipmentView; path: ShipmentPath }) {
  const reviewStep = useReviewStep(path);
  return shipment.conflicts
    .filter(({ open }) => open)
    .map(({ about, observations }) => (
      <Section
        key={observations.map(({ id }) => id).join()}
        title={
          about === 'event_id'
            ? t('One scan has come with two contents', 'وصل مسح واحد بمحتويين مختلفين')
            : about === 'delivered'
              ? t('Two times of delivery', 'وقتان للتوصيل')
              : t('Two times of pickup', 'وقتان للاستلام')
        }
        about={t('Find out which is right, and uphold it.', 'تحقق أيهما الصحيح ثم اعتمده.')}
      >
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          {observations.map((observation, at) => (
            <Paper key={observation.id} p="md" role="group" aria-label={term(observation.source)}>
              <Stack gap="xs" align="flex-start">
                <Group gap="xs">
                  <SourceName of={observation} />
                  {at === 0 && about !== 'event_id' && (
                    <Tag tone="busy">{t('In use for now', 'المعمول به حاليًا')}</Tag>
                  )}
                </Group>
                <Text size="lg" fw={600}>
                  <When at={observation.occurred_at} />
                </Text>
                <Action
                  label={t('Uphold this time', 'اعتمد هذا الوقت')}
                  needs="shipments.review"
                  step={reviewStep(observation, 'uphold', true)}
                />
              </Stack>
            </Paper>
          ))}
        </SimpleGrid>
      </Section>
    ));
}

export function Observations({ of: { observations }, path }: { of: EvidenceView; path: ShipmentPath }) {
  const reviewStep = useReviewStep(path);
  return (
    <Section
      title={t('Custody evidence', 'أدلة الاستلام والتوصيل')}
      about={t(
        'Everything that anybody has said of it. Nothing here is ever changed.',
        'كل ما قيل عن الشحنة من أي مصدر، ولا يُعدَّل منه شيء.',
      )}
    >
      {observations.length === 0 ? (
        <Empty>
          {t(
            'Nobody has reported on it yet. If it has been collected, record the pickup.',
            'لم يبلّغ عنها أحد بعد. إن كانت قد استُلمت فسجّل الاستلام.',
          )}
        </Empty>
      ) : (
        <RowsInPages
          rows={observations}
          columns={[
            [
              t('When', 'الوقت'),
              ({ occurred_at, time_as_sent }) =>
                occurred_at ? <When at={occurred_at} /> : <Ltr>{time_as_sent}</Ltr>,
            ],
            [t('What', 'الحدث'), ({ means, type }) => (means ? term(means) : <Ltr>{type}</Ltr>)],
            [t('Who says so', 'المصدر'), (item) => <SourceName of={item} />],
            [t('Received', 'وصل في'), ({ received_at }) => <When at={received_at} />],
            [
              t('State', 'الحالة'),
              ({ stands, state, reason }) => (
                <>
                  {stands ? (
                    <Tag tone="good">{t('It stands', 'المعتمد')}</Tag>
                  ) : state === 'accepted' ? (
                    <Tag tone="plain">{t('On record', 'مسجَّل')}</Tag>
                  ) : (
                    <State is={state} />
                  )}
                  {state === 'quarantined' && <Detail>{reason}</Detail>}
                </>
              ),
            ],
            [
              null,
              (item) =>
                (item.means === 'picked_up' ||
                  item.means === 'delivered' ||
                  item.state === 'quarantined') && (
                  <Group gap="xs" justify="flex-end">
                    {(item.state === 'quarantined' || item.state === 'rejected') && item.occurred_at && (
                      <Action
                        label={t('Uphold', 'اعتمد')}
                        needs="shipments.review"
                        step={reviewStep(item, 'uphold')}
                      />
                    )}
                    {item.state !== 'rejected' && (
                      <Action
                        label={t('Reject', 'ارفض')}
                        needs="shipments.review"
                        step={reviewStep(item, 'reject')}
                      />
                    )}
                  </Group>
                ),
            ],
          ]}
        />
      )}
    </Section>
  );
}
