import { ChoiceFilter, ClearFilters, DayFilter, Filters, SearchFilter, useFilters } from '../parts/filters';
import { Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { PagedRows } from '../parts/paged';
import { Amount, State, UserText, When } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf, term } from '../words/terms';
import { FIVE_STATES, STATE_NAMES } from './five-states';
import type { ShownOrder } from './shown-order';

const STATUSES: ShownOrder['status'][] = [
  'draft',
  'awaiting_payment',
  'pending_inventory',
  'under_review',
  'in_progress',
  'on_hold',
  'ready_to_ship',
  'shipped',
  'delivered',
  'returning',
  'returned',
  'cancelled',
  'unknown',
];

const FILTERS = ['search', 'status', 'from', 'to', ...STATE_NAMES] as const;

export default function OrdersPage() {
  const { path, branchName } = useStore();
  const isFiltered = Object.values(useFilters(...FILTERS)).some(Boolean);
  return (
    <Page title={t('Orders', 'الطلبات')} actions={<ClearFilters />}>
      <Section>
        <Filters columns={5}>
          <SearchFilter
            name="search"
            label={t('Order number, id or tracking number', 'رقم الطلب أو معرّفه أو رقم التتبع')}
          />
          <DayFilter name="from" label={t('From', 'من')} />
          <DayFilter name="to" label={t('To', 'إلى')} />
          <ChoiceFilter name="status" label={t('Status', 'الحالة')} choices={choicesOf(STATUSES)} />
          {STATE_NAMES.map((name) => (
            <ChoiceFilter
              key={name}
              name={name}
              label={FIVE_STATES[name][0]}
              choices={choicesOf(FIVE_STATES[name][1])}
            />
          ))}
        </Filters>
      </Section>
      <Section>
        <PagedRows
          route="GET /v1/stores/{store}/orders"
          path={path}
          filters={FILTERS}
          empty={
            isFiltered
              ? t(
                  'No order matches. Give the whole number, or clear a filter.',
                  'لا يوجد طلب مطابق. اكتب الرقم كاملًا، أو امسح أحد عوامل التصفية.',
                )
              : t(
                  'There is no order yet. They appear here once the store is connected.',
                  'لا توجد طلبات بعد. ستظهر هنا بعد ربط المتجر.',
                )
          }
          columns={[
            [t('Order', 'الطلب'), ({ id, reference }) => <OrderLink id={id} reference={reference} />],
            [t('Placed', 'التاريخ'), ({ placed_at }) => <When at={placed_at} />],
            [t('Status', 'الحالة'), ({ status }) => <State is={status} />],
            [t('Payment', 'الدفع'), ({ states }) => term(states.payment)],
            [t('Shipping', 'الشحن'), ({ states }) => term(states.shipping)],
            [t('Branch', 'الفرع'), ({ branch_id }) => <UserText>{branchName(branch_id)}</UserText>],
            [t('Total', 'الإجمالي'), ({ total }) => <Amount of={total} />, 'figure'],
          ]}
        />
      </Section>
    </Page>
  );
}
