import { NavLink } from '@mantine/core';
import {
  Activity,
  ArrowLeftRight,
  Banknote,
  BellRing,
  BookOpenText,
  Boxes,
  History,
  type LucideIcon,
  MailWarning,
  ReceiptText,
  Settings,
  Truck,
} from 'lucide-react';
import { use } from 'react';
import { Link, useLocation } from 'wouter';
import { useMay } from '../session/me';
import { CurrentStore, storePage } from '../session/store';
import { t } from '../words/language';

type Entry = [href: string, label: string, icon: LucideIcon];

const OF_A_STORE: Entry[] = [
  ['/orders', t('Orders', 'الطلبات'), ReceiptText],
  ['/stock', t('Stock', 'المخزون'), Boxes],
  ['/relocations', t('Relocations', 'النقل بين الفروع'), ArrowLeftRight],
  ['/shipments', t('Shipments', 'الشحنات'), Truck],
  ['/cod', t('Cash on delivery', 'الدفع عند الاستلام'), Banknote],
  ['/books', t('Books', 'الدفاتر'), BookOpenText],
  ['/backfills', t('Order history', 'سجل الطلبات'), History],
  ['/settings', t('Settings', 'الإعدادات'), Settings],
];

export function Navigation({ onGo }: { onGo: () => void }) {
  const store = use(CurrentStore);
  const may = useMay();
  const [here] = useLocation();
  const entries: Entry[] = [['/', t('Needs attention', 'يحتاج إلى متابعة'), BellRing]];
  if (store) for (const [path, ...rest] of OF_A_STORE) entries.push([storePage(store.id) + path, ...rest]);
  if (may('operate'))
    entries.push(
      ['/dead-letters', t('Dead letters', 'الرسائل المتعثرة'), MailWarning],
      ['/status', t('System status', 'حالة النظام'), Activity],
    );
  const current = entries.findLast(([href]) => here.startsWith(href));
  return entries.map((entry) => {
    const [href, label, Icon] = entry;
    return (
      <NavLink
        key={href}
        component={Link}
        href={href}
        label={label}
        leftSection={<Icon size={18} aria-hidden />}
        aria-current={entry === current ? 'page' : undefined}
        onClick={onGo}
        bdrs="md"
      />
    );
  });
}
