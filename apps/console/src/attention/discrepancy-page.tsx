import { Text } from '@mantine/core';
import type { DiscrepancyWithHistory } from '@sanad/contracts/api';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { TextField } from '../parts/fields';
import { Facts, Hint, Page, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { RowsInPages } from '../parts/paged';
import { Rows } from '../parts/rows';
import type { Step } from '../parts/step';
import { Detail, Ltr, NOTHING, Sentence, State, UserText, When, Who } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { t } from '../words/language';
import { term, termOrItself } from '../words/terms';
import { Advice, DiscrepancyActions, useDiscrepancyRoutes } from './discrepancy-entry';

function Notes({ of: { id, history, assignee } }: { of: DiscrepancyWithHistory }) {
  const { base, path: scope } = useDiscrepancyRoutes();
  const path = { ...scope, id };
  const assigning: Step = {
    says: t(
      'Their name is shown beside it. Leave it blank for nobody.',
      'سيظهر اسمه بجانب الحالة. اتركه فارغًا لإلغاء الإسناد.',
    ),
    body: <TextField name="assignee" label={t('Name', 'الاسم')} defaultValue={assignee ?? ''} optional />,
    send: (form, write) =>
      write(`POST ${base}/{id}/assign`, { path, body: { assignee: form.text('assignee') } }),
  };
  const commenting: Step = {
    body: <TextField name="text" label={t('Comment', 'التعليق')} maxLength={2_000} />,
    send: (form, write) =>
      write(`POST ${base}/{id}/comment`, { path, body: { text: form.required('text') } }),
  };
  return (
    <Section
      title={t('History', 'السجل')}
      actions={
        <>
          <Action label={t('Assign', 'أسنِد')} needs="discrepancies.work" step={assigning} />
          <Action label={t('Add a comment', 'أضف تعليقًا')} needs="discrepancies.work" step={commenting} />
        </>
      }
    >
      <RowsInPages
        rows={history.toReversed()}
        columns={[
          [t('When', 'الوقت'), ({ at }) => <When at={at} />],
          [t('What', 'الحدث'), ({ event }) => term(event)],
          [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
          [t('Note', 'ملاحظة'), ({ text }) => text && <UserText>{text}</UserText>],
        ]}
      />
    </Section>
  );
}

export default function DiscrepancyPage() {
  const { base, path } = useDiscrepancyRoutes();
  const read = useRead(`GET ${base}/{id}`, { path: { ...path, id: usePathParam('id') } });
  return (
    <Page
      title={t('Discrepancy', 'فرق يحتاج إلى متابعة')}
      back={['/', t('Needs attention', 'يحتاج إلى متابعة')]}
      beside={read.data && <State is={read.data.state === 'open' ? read.data.severity : read.data.state} />}
      actions={read.data && <DiscrepancyActions of={read.data} />}
    >
      <Loaded read={read}>
        {(item) => (
          <>
            <Section>
              <Text size="lg" fw={600}>
                <Sentence>{item.title}</Sentence>
              </Text>
              <Advice on={item} />
              <Detail>{item.detail}</Detail>
              {item.proposed_fix.mode === 'by_hand' && item.proposed_fix.command && (
                <Hint>
                  {t('On the command line:', 'من سطر الأوامر:')} <Ltr>{item.proposed_fix.command}</Ltr>
                </Hint>
              )}
              <Facts
                of={[
                  [t('Opened', 'فُتح'), <When at={item.opened_at} />],
                  [t('Found by', 'اكتشفته خدمة'), <Who>{item.owner}</Who>],
                  [t('With', 'مُسند إلى'), <UserText>{item.assignee ?? NOTHING}</UserText>],
                  [t('Store', 'المتجر'), <Ltr>{item.store_id}</Ltr>],
                ]}
              />
            </Section>
            {item.sides.length > 0 && (
              <Section title={t('What each side says', 'ما يقوله كل طرف')}>
                <Rows
                  rows={item.sides}
                  columns={[
                    [t('Who', 'الطرف'), ({ source }) => <Who>{source}</Who>],
                    [t('Says', 'يقول'), ({ value }) => <UserText>{termOrItself(value)}</UserText>],
                    [t('As of', 'بتاريخ'), ({ at }) => <When at={at} />],
                  ]}
                />
              </Section>
            )}
            <Notes of={item} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
