import type { ShipmentView } from '@sanad/contracts/api';
import { ChoiceFilter, ClearFilters, Filters, SearchFilter } from '../parts/filters';
import { Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { PagedRows } from '../parts/paged';
import { UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';
import { HandoffLag } from './handoff-lag';
import { shipmentColumns } from './shipment-columns';

const STATUSES: ShipmentView['status'][] = [
  'pending',
  'label_created',
  'in_transit',
  'out_for_delivery',
  'delivered',
  'exception',
  'returning',
  'cancelled',
];

export default function ShipmentsPage() {
  const { path, page, branchName } = useStore();
  return (
    <Page title={t('Shipments', 'الشحنات')} actions={<ClearFilters />}>
      <HandoffLag />
      <Section>
        <Filters>
          <SearchFilter name="waybill" label={t('Waybill number', 'رقم البوليصة')} />
          <ChoiceFilter name="status" label={t('Status', 'الحالة')} choices={choicesOf(STATUSES)} />
          <ChoiceFilter
            name="needs_review"
            label={t('Show', 'العرض')}
            choices={[{ value: 'true', label: t('Those to settle', 'ما يحتاج إلى حسم') }]}
          />
        </Filters>
        <PagedRows
          route="GET /v1/stores/{store}/shipments"
          path={path}
          filters={['waybill', 'status', 'needs_review']}
          empty={t(
            'No shipment matches. Give the whole number, or clear a filter.',
            'لا توجد شحنة مطابقة. اكتب الرقم كاملًا، أو امسح أحد عوامل التصفية.',
          )}
          columns={[
            ...shipmentColumns(page),
            [t('Branch', 'الفرع'), ({ branch_id }) => <UserText>{branchName(branch_id)}</UserText>],
            [t('Order', 'الطلب'), ({ order_id }) => <OrderLink id={order_id} />],
          ]}
        />
      </Section>
    </Page>
  );
}
