import type { ShipmentView } from '@sanad/contracts/api';
import type { Column } from '../parts/rows';
import { Ltr, NOTHING, State, Tag, TextLink, UserText, When } from '../parts/text';
import { t } from '../words/language';

export const waybillOf = ({ id, tracking_number, shipping_number }: ShipmentView): string =>
  tracking_number ?? shipping_number ?? id;

export const shipmentColumns = (page: string): Column<ShipmentView>[] => [
  [
    t('Waybill', 'البوليصة'),
    (shipment) => (
      <TextLink href={`${page}/shipments/${shipment.id}`}>
        <Ltr>{waybillOf(shipment)}</Ltr>
      </TextLink>
    ),
  ],
  [t('Carrier', 'شركة الشحن'), ({ carrier_name }) => <UserText>{carrier_name ?? NOTHING}</UserText>],
  [
    t('Status', 'الحالة'),
    ({ status, conflicts }) => (
      <>
        <State is={status} />{' '}
        {conflicts.some(({ open }) => open) && <Tag tone="bad">{t('Conflict', 'تعارض')}</Tag>}
      </>
    ),
  ],
  [t('Picked up', 'وقت الاستلام'), ({ picked_up_at }) => <When at={picked_up_at} />],
];
