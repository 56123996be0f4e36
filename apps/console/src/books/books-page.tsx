import { Button, Group } from '@mantine/core';
import type { PeriodReview } from '@sanad/contracts/api';
import { urlOf } from '../api/client';
import { SLOW_POLL_MS, useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { ChoiceFilter, ClearFilters, DayFilter, Filters } from '../parts/filters';
import { Hint, Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Loaded } from '../parts/loaded';
import { PagedRows } from '../parts/paged';
import { Amount, Detail, Notice, Tag, When, Who } from '../parts/text';
import { useStore } from '../session/store';
import { formatDay, formatNumber } from '../words/format';
import { t } from '../words/language';
import { accountsStep, closingStep } from './books-steps';
import { BEHIND_WORDS, HISTORY_WORDS, UNRESOLVED_WORDS } from './books-words';
import { DocumentsSection } from './documents-section';
import { type BooksPeriod, useMonthChoices, usePeriod } from './period';
import { VatSections } from './vat-sections';

type OfPeriod = Pick<BooksPeriod, 'days'> & { path: { store: string } };

const DOWNLOADS = [
  [undefined, t('Download the workbook', 'نزّل ملف Excel')],
  ['lines', t('Invoice lines as CSV', 'بنود الفواتير CSV')],
  ['journal', t('Journal as CSV', 'قيود اليومية CSV')],
] as const;

const Downloads = ({ path, days }: OfPeriod) => (
  <Group gap="xs">
    {DOWNLOADS.map(([sheet, label]) => (
      <Button
        key={label}
        component="a"
        href={urlOf('GET /v1/stores/{store}/books/export', { path, query: { ...days, sheet } })}
        download
        variant="default"
        size="xs"
      >
        {label}
      </Button>
    ))}
  </Group>
);

function Unresolved({ path, days, kinds }: OfPeriod & { kinds: PeriodReview['unresolved'] }) {
  const choices = kinds.map(({ kind: value, count }) => ({
    value,
    label: `${UNRESOLVED_WORDS[value]} (${formatNumber(count)})`,
  }));
  return (
    <Section
      title={t('Unresolved', 'الأمور المعلّقة')}
      about={t(
        'Look at these before you close the month. Only unread orders keep it from closing.',
        'راجعها قبل إقفال الشهر. ولا يمنع الإقفال منها إلا الطلبات التي لم تُقرأ.',
      )}
    >
      <Filters columns={2}>
        <ChoiceFilter name="kind" label={t('What', 'الأمر')} choices={choices} />
      </Filters>
      <PagedRows
        route="GET /v1/stores/{store}/books/unresolved"
        path={path}
        query={days}
        filters={['kind']}
        empty={t('None of this kind is left.', 'لم يبقَ شيء من هذا النوع.')}
        columns={[
          [t('Day', 'اليوم'), ({ day }) => <span className="unbroken">{formatDay(day)}</span>],
          [
            t('Order', 'الطلب'),
            ({ order_id, order_reference }) => <OrderLink id={order_id} reference={order_reference} />,
          ],
          [
            t('What', 'الأمر'),
            (row) => (
              <>
                {UNRESOLVED_WORDS[row.kind]}
                <Detail>{row.detail}</Detail>
              </>
            ),
          ],
          [t("Order's total", 'إجمالي الطلب'), ({ order_total }) => <Amount of={order_total} />, 'figure'],
        ]}
      />
    </Section>
  );
}

export default function BooksPage() {
  const { path } = useStore();
  const [{ days, month, hasEnded }, { lastMonth, others }] = [usePeriod(), useMonthChoices()];
  const closings = useRead('GET /v1/stores/{store}/books/closings', { path, query: { limit: 200 } }).data
    ?.data;
  const review = useRead('GET /v1/stores/{store}/books/review', { path, query: days }, SLOW_POLL_MS);
  const closing = closings?.find((closed) => closed.month === month);
  const state = closing ? (
    <Tag tone="good">{t('Closed', 'مقفل')}</Tag>
  ) : (
    <Tag tone="plain">{t('Open', 'مفتوح')}</Tag>
  );
  return (
    <Page
      title={t('Books', 'الدفاتر')}
      beside={month && closings && state}
      actions={
        <>
          <Action
            label={t('Account codes', 'أرقام الحسابات')}
            needs="books.manage"
            step={() => accountsStep(path)}
          />
          {month && hasEnded && closings && !closing && (
            <Action
              main
              label={t('Close the month', 'أقفل الشهر')}
              needs="books.manage"
              step={() => closingStep(path, month)}
            />
          )}
        </>
      }
    >
      <Section>
        <Filters>
          <ChoiceFilter name="month" label={t('Month', 'الشهر')} blank={lastMonth} choices={others} />
          <DayFilter name="from" label={t('Or from', 'أو من')} />
          <DayFilter name="to" label={t('To', 'إلى')} />
          <div>
            <ClearFilters />
          </div>
        </Filters>
        {closing && (
          <Hint>
            {t('Closed by', 'أقفله')} <Who>{closing.actor}</Who> · <When at={closing.closed_at} />
          </Hint>
        )}
        <Loaded read={review}>
          {({ is_caught_up, lacks_history }) => (
            <>
              {lacks_history && <Notice tone="warn">{HISTORY_WORDS}</Notice>}
              {is_caught_up ? (
                <Downloads path={path} days={days} />
              ) : (
                <Notice tone="warn">{BEHIND_WORDS}</Notice>
              )}
            </>
          )}
        </Loaded>
      </Section>
      <VatSections days={days} />
      {review.data && review.data.unresolved.length > 0 && (
        <Unresolved path={path} days={days} kinds={review.data.unresolved} />
      )}
      <DocumentsSection days={days} />
    </Page>
  );
}
