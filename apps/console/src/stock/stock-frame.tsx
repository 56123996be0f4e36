import type { ReactNode } from 'react';
import { Page, SubPages } from '../parts/layout';
import { Count } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';

export function StockFrame({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const stock = `${useStore().page}/stock`;
  return (
    <Page title={t('Stock', 'المخزون')} actions={actions}>
      <SubPages
        of={[
          [stock, t('Balances', 'الأرصدة')],
          [`${stock}/unmatched`, t('Unmatched lines', 'بنود غير مربوطة')],
          [`${stock}/counts`, t('Counts and import', 'الجرد والاستيراد')],
        ]}
      />
      {children}
    </Page>
  );
}

export const Quantity = ({ children }: { children: number | null }) =>
  children === null ? t('Unlimited', 'غير محدود') : <Count>{children}</Count>;
