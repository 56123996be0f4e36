import type { EvidenceSnapshot, RelocationView } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Facts, Section } from '../parts/layout';
import { Empty } from '../parts/loaded';
import { Rows } from '../parts/rows';
import { Count, Ltr, NOTHING, State, Tag, UserText, When } from '../parts/text';
import { useStore } from '../session/store';
import { formatList } from '../words/format';
import { t } from '../words/language';
import type { StateCode } from '../words/terms';

type Line = [what: ReactNode, of: (look: EvidenceSnapshot) => ReactNode];

/** What Salla showed before the write, beside what it shows now. */
export function Evidence({ of: { evidence, source, destination, reply } }: { of: RelocationView }) {
  const { branchName } = useStore();
  const { baseline, latest, allocation_shows, quantities_show } = evidence;
  const quantities = (side: 'source' | 'destination', branch: string): Line[] =>
    (baseline?.stock?.[side].items ?? []).map(({ item }) => [
      <>
        {t('Item', 'الصنف')} <Ltr>{item}</Ltr> {t('at', 'في')} <UserText>{branchName(branch)}</UserText>
      </>,
      ({ stock }) => (
        <Count>{stock?.[side].items.find((line) => line.item === item)?.quantity ?? null}</Count>
      ),
    ]);
  const lines: Line[] = [
    [
      t("The order's branch", 'فرع الطلب'),
      ({ allocation }) => (
        <UserText>{formatList(Object.keys(allocation.branches).map(branchName)) || NOTHING}</UserText>
      ),
    ],
    ...quantities('source', source),
    ...quantities('destination', destination),
    [t('Read at', 'وقت القراءة'), ({ allocation }) => <When at={allocation.at} />],
  ];
  const shows = (verdict: StateCode | null): ReactNode =>
    verdict ? <State is={verdict} /> : <Tag tone="plain">{t('Not read yet', 'لم تُقرأ بعد')}</Tag>;
  return (
    <Section
      title={t('Evidence', 'الأدلة')}
      about={t(
        "Only a change in the order's branch confirms a move. Other sales can move quantities too.",
        'لا يؤكد النقلَ إلا تغيّر فرع الطلب، فالكميات قد تتغير بمبيعات أخرى.',
      )}
    >
      {baseline ? (
        <>
          <Rows
            rows={lines}
            columns={[
              [t('In Salla', 'في سلة'), ([what]) => what],
              [t('Before', 'قبل الإرسال'), ([, of]) => of(baseline)],
              [t('Latest', 'آخر قراءة'), ([, of]) => (latest ? of(latest) : NOTHING)],
            ]}
          />
          <Facts
            of={[
              [t("Salla's reply", 'رد سلة'), reply ? <State is={reply} /> : NOTHING],
              [t('The branch shows', 'دلالة الفرع'), shows(allocation_shows)],
              [t('The quantities show', 'دلالة الكميات'), shows(quantities_show)],
            ]}
          />
        </>
      ) : (
        <Empty>
          {t(
            'Nothing has been sent to Salla, so there is nothing to compare.',
            'لم يُرسل شيء إلى سلة، فلا يوجد ما يُقارن.',
          )}
        </Empty>
      )}
    </Section>
  );
}
