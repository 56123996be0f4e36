import { Text } from '@mantine/core';
import type { CodByCarrier } from '@sanad/contracts/api';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { SLOW_POLL_MS, useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { ChoiceFilter, DayFilter, Filters, useFilters } from '../parts/filters';
import { Page, Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { PagedRows } from '../parts/paged';
import { type Column, Rows } from '../parts/rows';
import { Amount, Count, NOTHING, TextLink, UserText, When, Who } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';
import { COD_COLUMNS } from './cod-columns';
import { uploadStatement } from './statement-steps';

const NO_CARRIER = 'none';

const carrierName = (carrier: string | null): string => carrier ?? t('No carrier yet', 'لم تُحدَّد بعد');

const useCarriers = () =>
  useRead('GET /v1/stores/{store}/cod/carriers', { path: useStore().path }, SLOW_POLL_MS);

/** Each total links to the orders that it adds up. */
const stage = (
  heading: string,
  name: Exclude<keyof CodByCarrier, 'carrier'>,
  href: string,
): Column<CodByCarrier> => [
  heading,
  ({ carrier, [name]: { orders, amount } }) =>
    orders === 0 ? (
      NOTHING
    ) : (
      <>
        <TextLink href={`${href}&carrier=${encodeURIComponent(carrier ?? NO_CARRIER)}`}>
          <Amount of={amount} />
        </TextLink>
        <Text size="xs" c="dimmed">
          {t('Orders:', 'الطلبات:')} <Count>{orders}</Count>
        </Text>
      </>
    ),
  'figure',
];

function ByCarrier() {
  const cod = `${useStore().page}/cod`;
  const read = useCarriers();
  return (
    <Section
      title={t('By carrier', 'حسب شركة الشحن')}
      about={t(
        'Choose a total to list its orders below. Cash that was collected before the store was connected counts only once a statement names it.',
        'اختر مجموعًا لتظهر طلباته أدناه. ولا يُحتسب ما حُصِّل قبل ربط المتجر، إلا إن ورد في كشف.',
      )}
    >
      <Loaded read={read}>
        {({ data }) =>
          data.length === 0 ? (
            <Empty>
              {t(
                'No cash is out. An order that is paid at the door will be counted here.',
                'لا توجد مبالغ معلّقة. وسيُحتسب هنا كل طلب يُدفع عند الاستلام.',
              )}
            </Empty>
          ) : (
            <Rows
              rows={data}
              columns={[
                [t('Carrier', 'شركة الشحن'), ({ carrier }) => <UserText>{carrierName(carrier)}</UserText>],
                stage(t('Due from customers', 'مستحق على العملاء'), 'due', `${cod}?state=due`),
                stage(t('Collected, not remitted', 'حُصِّل ولم يُحوَّل'), 'collected', `${cod}?state=collected`),
                stage(t('Of that, overdue', 'المتأخر منه'), 'overdue', `${cod}?state=overdue`),
                stage(
                  t("Remitted, of 30 days' orders", 'المحوَّل من طلبات 30 يومًا'),
                  'remitted',
                  `${cod}?state=has_remittance`,
                ),
              ]}
            />
          )
        }
      </Loaded>
    </Section>
  );
}

function CarrierFilter() {
  const carriers = new Set(useCarriers().data?.data.map(({ carrier }) => carrier));
  const choices = [...carriers].map((carrier) => ({
    value: carrier ?? NO_CARRIER,
    label: carrierName(carrier),
  }));
  return <ChoiceFilter name="carrier" label={t('Carrier', 'شركة الشحن')} choices={choices} />;
}

export default function CodPage() {
  const { path, page } = useStore();
  const [, go] = useLocation();
  const filters = useFilters('state', 'from', 'to');
  const [monthAgo] = useState(() => new Date(Date.now() - 30 * 86_400_000).toISOString());
  // Remitted orders grow without end, so they are listed for the same 30 days as their totals.
  const isBounded = Boolean(
    filters.from || filters.to || (filters.state && filters.state !== 'has_remittance'),
  );
  const uploading = uploadStatement(path, (id) => go(`${page}/cod/statements/${id}`));
  return (
    <Page
      title={t('Cash on delivery', 'الدفع عند الاستلام')}
      actions={
        <Action main label={t('Upload a statement', 'ارفع كشفًا')} needs="payments.record" step={uploading} />
      }
    >
      <ByCarrier />
      <Section
        title={t('Orders', 'الطلبات')}
        about={t(
          'The oldest first. All orders, and those with a remittance, are listed for the last 30 days unless you choose other days.',
          'الأقدم أولًا. وعند عرض كل الطلبات أو التي حُوِّل منها شيء تظهر طلبات آخر 30 يومًا، ما لم تختر أيامًا أخرى.',
        )}
      >
        <Filters>
          <ChoiceFilter
            name="state"
            label={t('State', 'الحالة')}
            choices={choicesOf([
              'due',
              'collected',
              'overdue',
              'remitted',
              'has_remittance',
              'before_connection',
            ])}
          />
          <CarrierFilter />
          <DayFilter name="from" label={t('From', 'من')} />
          <DayFilter name="to" label={t('To', 'إلى')} />
        </Filters>
        <PagedRows
          route="GET /v1/stores/{store}/cod"
          path={path}
          filters={['state', 'carrier', 'from', 'to']}
          query={isBounded ? {} : { from: monthAgo }}
          empty={t(
            'No order matches. Try another state, or other days.',
            'لا يوجد طلب مطابق. جرّب حالة أخرى أو أيامًا أخرى.',
          )}
          columns={COD_COLUMNS}
        />
      </Section>
      <Section title={t('Statements', 'الكشوف')}>
        <PagedRows
          route="GET /v1/stores/{store}/cod/statements"
          path={path}
          empty={t(
            "None has been uploaded. Upload a carrier's statement when it pays you.",
            'لم يُرفع أي كشف. ارفع كشف شركة الشحن عندما تحوّل إليك.',
          )}
          columns={[
            [
              t('File', 'الملف'),
              ({ id, name }) => (
                <TextLink href={`${page}/cod/statements/${id}`}>
                  <UserText>{name ?? t('Statement', 'كشف')}</UserText>
                </TextLink>
              ),
            ],
            [t('Uploaded', 'وقت الرفع'), ({ imported_at }) => <When at={imported_at} />],
            [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
          ]}
        />
      </Section>
    </Page>
  );
}
