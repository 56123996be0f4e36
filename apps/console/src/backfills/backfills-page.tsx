import { Checkbox, Group, Progress, Text } from '@mantine/core';
import type { BackfillView, Estimate, StartBackfill } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { call } from '../api/client';
import { Action } from '../parts/dialog';
import { TextField } from '../parts/fields';
import { Entry, Facts, Hint, Page, Section } from '../parts/layout';
import { Paged } from '../parts/paged';
import { followedBy, type Step } from '../parts/step';
import { Count, Detail, Ltr, Notice, State, When } from '../parts/text';
import { useStore } from '../session/store';
import { formatDuration } from '../words/format';
import { t } from '../words/language';

function BackfillActions({ of: { id, state, details_pending, details_paused } }: { of: BackfillView }) {
  const path = { ...useStore().path, id };
  const action = (verb: 'resume' | 'pause' | 'cancel', label: string, says: string): ReactNode => (
    <Action
      label={label}
      needs="backfills.run"
      step={{
        says,
        send: (_form, write) => write(`POST /v1/stores/{store}/backfills/{id}/${verb}`, { path }),
      }}
    />
  );
  const isPaused = state === 'paused' || details_paused;
  if (state === 'cancelled' || (state !== 'running' && !isPaused && details_pending === 0)) return null;
  return (
    <>
      {isPaused
        ? action(
            'resume',
            t('Resume', 'استأنف'),
            t('It goes on from where it stopped.', 'يواصل من حيث توقف.'),
          )
        : action(
            'pause',
            t('Pause', 'أوقف مؤقتًا'),
            t(
              'It stops calling Salla, and keeps its place. New orders still come in.',
              'يتوقف عن القراءة من سلة ويحفظ موضعه. وتستمر الطلبات الجديدة في الوصول.',
            ),
          )}
      {action(
        'cancel',
        t('Cancel the read', 'ألغِ القراءة'),
        t('It ends. The orders that it has read are kept.', 'تنتهي القراءة، وتبقى الطلبات التي قُرئت.'),
      )}
    </>
  );
}

function ReadAgain({ of: { from, to, details } }: { of: BackfillView }) {
  const { path } = useStore();
  const step: Step = {
    says: t(
      'The same days are read from Salla again. Nothing is changed in the store.',
      'تُقرأ الأيام نفسها من سلة من جديد، ولا يتغير شيء في المتجر.',
    ),
    send: (_form, write) =>
      write('POST /v1/stores/{store}/backfills', {
        path,
        body: { from: from ?? undefined, to: to ?? undefined, details },
      }),
  };
  return <Action label={t('Read them again', 'اقرأها من جديد')} needs="backfills.run" step={step} />;
}

function Backfill({ of: item }: { of: BackfillView }) {
  const { from, to, state, listed, estimate, seconds_left, watermark, details_pending, incomplete_windows } =
    item;
  // The estimate can be off, so only the proof fills the bar.
  const percent =
    state === 'completed'
      ? 100
      : Math.min(99, Math.floor((100 * listed) / Math.max(1, estimate?.orders ?? Infinity)));
  return (
    <Entry
      actions={
        <>
          {state === 'incomplete' && <ReadAgain of={item} />}
          <BackfillActions of={item} />
        </>
      }
    >
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {from === null && to === null ? (
            t('The whole history', 'السجل كاملًا')
          ) : (
            <>
              {t('From', 'من')} <Ltr>{from}</Ltr> {t('to', 'إلى')} <Ltr>{to}</Ltr>
            </>
          )}
        </Text>
        <State is={state} />
        {state === 'completed' && <Hint>{t('No order is missing', 'لم يفُت أي طلب')}</Hint>}
      </Group>
      <Progress value={percent} my={6} aria-label={t('Orders listed', 'الطلبات المقروءة')} />
      <Facts
        of={[
          [t('Orders listed', 'الطلبات المقروءة'), <Count>{listed}</Count>],
          state !== 'completed' && estimate && [t('Expected', 'المتوقع'), <Count>{estimate.orders}</Count>],
          [t('Proven back to', 'ثبت اكتماله حتى'), <Ltr>{watermark}</Ltr>],
          [t('Details to read', 'تفاصيل لم تُقرأ'), <Count>{details_pending}</Count>],
          seconds_left !== null && [t('Time left', 'الوقت المتبقي'), formatDuration(seconds_left)],
          [t('Started', 'بدأت'), <When at={item.started_at} />],
        ]}
      />
      <Detail>{item.cause}</Detail>
      {incomplete_windows.length > 0 && (
        <Notice tone="warn">
          {t('These days are not proven. Read them again.', 'لم يثبت اكتمال هذه الأيام. اقرأها من جديد.')}
          <Detail>
            {incomplete_windows.map((days) => `${days.from} – ${days.to}: ${days.cause ?? ''}`).join('\n')}
          </Detail>
        </Notice>
      )}
    </Entry>
  );
}

export default function BackfillsPage() {
  const { path } = useStore();
  const starting: Step = {
    says: t(
      'It only reads Salla. Leave the days blank for the whole history. You will see an estimate first.',
      'قراءة فقط من سلة. اترك التاريخين فارغين لقراءة السجل كاملًا، وسترى تقديرًا أولًا.',
    ),
    body: (
      <>
        <TextField name="from" type="date" label={t('From', 'من')} optional />
        <TextField name="to" type="date" label={t('To', 'إلى')} optional />
        <Checkbox
          name="details"
          label={t(
            "Read old orders' lines too, which takes much longer",
            'اقرأ بنود الطلبات القديمة أيضًا، وهذا أبطأ بكثير',
          )}
        />
      </>
    ),
    confirm: t('Estimate', 'قدّر المدة'),
    send: async (form) => {
      const body: StartBackfill = {
        from: form.text('from'),
        to: form.text('to'),
        details: form.isOn('details') ? 'all' : 'recent',
      };
      const { estimate } = (await call('POST /v1/stores/{store}/backfills', {
        path,
        query: { preview: true },
        body,
      })) as { estimate: Estimate };
      return followedBy({
        body: (
          <Facts
            large
            of={[
              [t('Orders', 'الطلبات'), <Count>{estimate.orders}</Count>],
              [t('To list them', 'لقراءة قائمتها'), formatDuration(estimate.list_seconds)],
              [t('Then their details', 'ثم تفاصيلها'), formatDuration(estimate.detail_seconds)],
            ]}
          />
        ),
        confirm: t('Start', 'ابدأ'),
        send: (_form, write) => write('POST /v1/stores/{store}/backfills', { path, body }),
      });
    },
  };
  return (
    <Page
      title={t('Order history', 'سجل الطلبات')}
      about={t(
        'A backfill reads past orders from Salla, and proves that none is missing.',
        'يقرأ سند الطلبات السابقة من سلة، ويثبت أنه لم يفُته منها شيء.',
      )}
      actions={
        <Action
          main
          label={t('Start a backfill', 'ابدأ قراءة جديدة')}
          needs="backfills.run"
          step={starting}
        />
      }
    >
      <Section>
        <Paged
          route="GET /v1/stores/{store}/backfills"
          path={path}
          empty={t(
            'The history has not been read. Start a backfill once the store is connected.',
            'لم يُقرأ السجل بعد. ابدأ القراءة بعد ربط المتجر.',
          )}
        >
          {(rows) => (
            <ul className="entries">
              {rows.map((row) => (
                <Backfill key={row.id} of={row} />
              ))}
            </ul>
          )}
        </Paged>
      </Section>
    </Page>
  );
}
