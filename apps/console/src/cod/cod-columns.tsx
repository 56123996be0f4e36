import type { CodView } from '@sanad/contracts/api';
import { OrderLink } from '../parts/links';
import type { Column } from '../parts/rows';
import { Amount, Ltr, NOTHING, State, UserText, When } from '../parts/text';
import { formatList } from '../words/format';
import { t } from '../words/language';

export const COD_COLUMNS: Column<CodView>[] = [
  [t('Order', 'الطلب'), ({ order_id, reference }) => <OrderLink id={order_id} reference={reference} />],
  [t('Carrier', 'شركة الشحن'), ({ carriers }) => <UserText>{formatList(carriers) || NOTHING}</UserText>],
  [t('Waybill', 'البوليصة'), ({ waybills }) => <Ltr>{waybills.join(', ') || NOTHING}</Ltr>],
  [
    t('State', 'الحالة'),
    ({ state, before_connection }) => <State is={before_connection ? 'before_connection' : state} />,
  ],
  [t('Collected', 'وقت التحصيل'), ({ collected_at }) => <When at={collected_at} />],
  [t('Amount', 'المبلغ'), ({ amount }) => <Amount of={amount} />, 'figure'],
  [t('Remitted', 'المحوَّل'), ({ remitted }) => <Amount of={remitted} />, 'figure'],
  [t('With the carrier', 'لدى شركة الشحن'), ({ outstanding }) => <Amount of={outstanding} />, 'figure'],
];
