import { Action } from '../parts/dialog';
import { TextField, ZoneField } from '../parts/fields';
import { Facts, Section } from '../parts/layout';
import type { Step } from '../parts/step';
import { Count, Ltr, UserText, When } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { ConnectionChecklist } from './connection-checklist';
import { SettingsFrame } from './settings-frame';

export default function ConnectionPage() {
  const { store, path, branches } = useStore();
  const renaming: Step = {
    says: t(
      "The time zone decides where the store's days begin, here and in exports.",
      'تحدد المنطقة الزمنية بداية أيام المتجر، هنا وفي الملفات المصدَّرة.',
    ),
    body: (
      <>
        <TextField name="name" label={t('Name', 'الاسم')} defaultValue={store.name} />
        <ZoneField chosen={store.timezone} />
      </>
    ),
    send: (form, write) =>
      write('PATCH /v1/stores/{store}', {
        path,
        body: { version: store.version, name: form.text('name'), timezone: form.text('timezone') },
      }),
  };
  return (
    <SettingsFrame>
      <ConnectionChecklist />
      <Section
        title={t('The store', 'المتجر')}
        actions={<Action label={t('Edit the store', 'عدّل المتجر')} needs="store.manage" step={renaming} />}
      >
        <Facts
          of={[
            [t('Name', 'الاسم'), <UserText>{store.name}</UserText>],
            [t('Merchant id', 'رقم التاجر'), <Ltr>{store.id}</Ltr>],
            [t('Time zone', 'المنطقة الزمنية'), <Ltr>{store.timezone}</Ltr>],
            [t('Branches', 'الفروع'), <Count>{branches.length}</Count>],
            [t('Connected', 'تاريخ الربط'), <When at={store.connected_at} />],
          ]}
        />
      </Section>
    </SettingsFrame>
  );
}
