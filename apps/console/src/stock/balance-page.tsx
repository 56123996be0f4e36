import { Text } from '@mantine/core';
import type { StockView } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { useRead } from '../api/use-read';
import { useFilters } from '../parts/filters';
import { Facts, Hint, Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Empty, Loaded } from '../parts/loaded';
import { PagedRows } from '../parts/paged';
import { Count, Ltr, Notice, Tag, TextLink, UserText, When, Who } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term, termOrItself } from '../words/terms';
import { SallaNotices } from './available-notes';
import { BalanceActions } from './balance-actions';
import { MovementsChart } from './movements-chart';
import { Quantity } from './stock-frame';

/** A reference such as `order:123` leads to what it names. */
function Cause({ reference }: { reference: string | null }) {
  const { page } = useStore();
  const [kind, id = null] = reference?.split(':') ?? [];
  if (kind === 'order') return <OrderLink id={id} />;
  if (kind === 'relocation' && id)
    return <TextLink href={`${page}/relocations/${id}`}>{term(kind)}</TextLink>;
  return <Ltr>{reference}</Ltr>;
}

const change = (units: number): ReactNode => units !== 0 && <Count signed>{units}</Count>;

function Balance({ of: balance }: { of: StockView }) {
  const { path, branchName } = useStore();
  const { item, location, salla } = balance;
  return (
    <>
      {balance.short > 0 && (
        <Notice tone="bad">
          {t(
            'More is promised than this branch has. Receive more, or move or cancel an order below. Short by:',
            'الموعود به أكثر مما في الفرع. استلم كمية إضافية، أو انقل أحد الطلبات أدناه أو ألغه. النقص:',
          )}{' '}
          <Count>{balance.short}</Count>
        </Notice>
      )}
      <SallaNotices of={balance} />
      <Section>
        <Hint>
          <UserText>{branchName(location)}</UserText> · <Ltr>{balance.sku ?? item}</Ltr>
        </Hint>
        <Facts
          large
          of={[
            [t('On hand', 'الموجود'), <Quantity>{balance.on_hand}</Quantity>],
            [t('Reserved', 'المحجوز'), <Count>{balance.reserved}</Count>],
            balance.blocked > 0 && [t('Blocked', 'الموقوف'), <Count>{balance.blocked}</Count>],
            balance.safety_stock > 0 && [
              t('Safety stock', 'مخزون الأمان'),
              <Count>{balance.safety_stock}</Count>,
            ],
            balance.adjustment !== 0 && [t('By policy', 'بحسب السياسة'), change(balance.adjustment)],
            balance.unexplained !== 0 && [t('Changed in Salla', 'تغيّر في سلة'), change(balance.unexplained)],
            [t('Available', 'المتاح'), <Quantity>{balance.available}</Quantity>],
            salla && [t('In Salla', 'في سلة'), <Quantity>{salla.quantity}</Quantity>],
          ]}
        />
        {salla && (
          <Text size="xs" c="dimmed">
            {t("Salla's quantity was read", 'قُرئت كمية سلة')} <When at={salla.read_at} ago />
          </Text>
        )}
      </Section>
      <MovementsChart of={balance} />
      <Section title={t('Orders that hold it', 'الطلبات التي تحجزه')}>
        <PagedRows
          route="GET /v1/stores/{store}/stock/holds"
          path={path}
          query={{ item, location }}
          empty={t(
            'No order holds any of it. An open order for it will be listed here.',
            'لا يحجزه أي طلب. وسيظهر هنا كل طلب مفتوح يتضمنه.',
          )}
          columns={[
            [
              t('Order', 'الطلب'),
              ({ order_id, reference }) =>
                order_id ? <OrderLink id={order_id} /> : <Cause reference={reference} />,
            ],
            [t('Since', 'منذ'), ({ since }) => <When at={since} />],
            [t('Units', 'الوحدات'), ({ quantity }) => <Count>{quantity}</Count>, 'figure'],
            [
              t('Not covered', 'غير المغطّى'),
              ({ short }) => Boolean(short) && <Tag tone="bad">{short}</Tag>,
              'figure',
            ],
          ]}
        />
      </Section>
      <Section title={t('Movements', 'الحركات')}>
        <PagedRows
          route="GET /v1/stores/{store}/stock/movements"
          path={path}
          query={{ item, location }}
          empty={t(
            'It has not moved yet. Every change will be listed here.',
            'لا توجد حركة بعد. وسيظهر هنا كل تغيير.',
          )}
          columns={[
            [t('When', 'الوقت'), ({ recorded_at }) => <When at={recorded_at} />],
            [t('Why', 'السبب'), ({ reason }) => termOrItself(reason)],
            [t('For', 'المرجع'), ({ reference }) => <Cause reference={reference} />],
            [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
            [t('On hand', 'الموجود'), ({ delta }) => change(delta), 'figure'],
            [t('Reserved', 'المحجوز'), ({ held_delta }) => change(held_delta), 'figure'],
            [
              t('On hand after', 'الموجود بعدها'),
              ({ quantity_after }) => <Count>{quantity_after}</Count>,
              'figure',
            ],
          ]}
        />
      </Section>
    </>
  );
}

export default function BalancePage() {
  const { path, page } = useStore();
  const { item, location } = useFilters('item', 'location');
  const read = useRead('GET /v1/stores/{store}/stock', { path, query: { item, location, limit: 1 } });
  const balance = read.data?.data[0];
  return (
    <Page
      title={balance?.name ?? item ?? t('Stock', 'المخزون')}
      back={[`${page}/stock`, t('Stock', 'المخزون')]}
      actions={balance && <BalanceActions of={balance} />}
    >
      <Loaded read={read}>
        {() =>
          balance ? (
            <Balance of={balance} />
          ) : (
            <Empty>
              {t(
                'This branch has no balance of it. Go back, and search for it.',
                'ليس لهذا الصنف رصيد في هذا الفرع. ارجع وابحث عنه.',
              )}
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
