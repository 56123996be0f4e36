import type { ReactNode } from 'react';
import { Page, SubPages } from '../parts/layout';
import { useMay } from '../session/me';
import { useStore } from '../session/store';
import { t } from '../words/language';

export function SettingsFrame({ children }: { children: ReactNode }) {
  const settings = `${useStore().page}/settings`;
  const may = useMay();
  return (
    <Page
      title={t('Settings', 'الإعدادات')}
      about={
        may('store.manage')
          ? undefined
          : t("Only the store's admin can change these.", 'لا يغيّر هذه الإعدادات إلا مدير المتجر.')
      }
    >
      <SubPages
        of={[
          [settings, t('Connection', 'الربط')],
          [`${settings}/automation`, t('Automation', 'الأتمتة')],
          [`${settings}/policies`, t('Policies', 'السياسات')],
          [`${settings}/carriers`, t('Carriers', 'شركات الشحن')],
          [`${settings}/access`, t('Users and keys', 'المستخدمون والمفاتيح')],
        ]}
      />
      {children}
    </Page>
  );
}
