import { SimpleGrid, Text, Timeline } from '@mantine/core';
import type { Explanation } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Advice, DiscrepancyEntry } from '../attention/discrepancy-entry';
import { Section } from '../parts/layout';
import { InPages } from '../parts/paged';
import { Detail, Notice, Sentence, UserText, When, Who } from '../parts/text';
import { t } from '../words/language';

const Points = ({ title, of }: { title: string; of: ReactNode[] }) =>
  of.length > 0 && (
    <div>
      <Text size="xs" c="dimmed" mb={2}>
        {title}
      </Text>
      {of.map((point, at) => (
        <div key={at}>{point}</div>
      ))}
    </div>
  );

/** What is wrong with it, and what to do about the things that it waits for. */
export function NextSteps({ of: { gaps, discrepancies, pending, next_actions } }: { of: Explanation }) {
  const advice = next_actions.filter(({ discrepancy_id }) => discrepancy_id === null);
  if (discrepancies.length + pending.length + advice.length === 0) return null;
  return (
    <Section
      title={
        discrepancies.length > 0
          ? t('Needs attention', 'يحتاج إلى متابعة')
          : t('What is next', 'الخطوة التالية')
      }
    >
      {gaps.map(({ service, text }) => (
        <Notice key={service} tone="warn">
          <Sentence>{text}</Sentence>
        </Notice>
      ))}
      <ul className="entries">
        {discrepancies.map((discrepancy) => {
          // The explanation leaves out a fix that would send goods while something else is in doubt.
          const isAdvised = next_actions.some(({ discrepancy_id }) => discrepancy_id === discrepancy.id);
          return (
            <DiscrepancyEntry key={discrepancy.id} of={discrepancy} actions={isAdvised ? undefined : null}>
              {isAdvised && <Advice on={discrepancy} />}
              <Detail>{discrepancy.detail}</Detail>
            </DiscrepancyEntry>
          );
        })}
        {pending.length + advice.length > 0 && (
          <SimpleGrid component="li" cols={{ base: 1, sm: 2 }}>
            <Points
              title={t('It is waiting for', 'ينتظر')}
              of={pending.map(({ text, since }) => (
                <>
                  <Sentence>{text}</Sentence>{' '}
                  <Text span size="xs" c="dimmed">
                    · <When at={since} ago />
                  </Text>
                </>
              ))}
            />
            <Points
              title={t('What to do', 'ما ينبغي فعله')}
              of={advice.map(({ description }) => (
                <Sentence>{description}</Sentence>
              ))}
            />
          </SimpleGrid>
        )}
      </ul>
    </Section>
  );
}

export const OrderTimeline = ({ of: { timeline } }: { of: Explanation }) => (
  <Section
    title={t('What happened', 'ما حدث')}
    about={t('The newest first, with who says so.', 'الأحدث أولًا، مع مصدر كل معلومة.')}
  >
    <InPages rows={timeline.toReversed()}>
      {(entries) => (
        <Timeline bulletSize={10} lineWidth={2} role="list">
          {entries.map(({ at, source, text, cause }, place) => (
            <Timeline.Item key={place} role="listitem" mt={place > 0 ? 'sm' : 0}>
              <Text size="sm" lh={1.2} mb={2}>
                <Sentence>{text}</Sentence>
              </Text>
              <Text size="xs" c="dimmed">
                <When at={at} /> · <Who>{source}</Who> · <UserText>{cause}</UserText>
              </Text>
            </Timeline.Item>
          ))}
        </Timeline>
      )}
    </InPages>
  </Section>
);
