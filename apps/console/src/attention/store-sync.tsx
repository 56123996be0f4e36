import { Group, Text } from '@mantine/core';
import type { Store } from '@sanad/contracts/api';
import { type ReactNode, use } from 'react';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { NumberField, TextField } from '../parts/fields';
import { Entry, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { Paged } from '../parts/paged';
import type { Step } from '../parts/step';
import { Ltr, State, Tag, TextLink, UserText, When } from '../parts/text';
import { useMay } from '../session/me';
import { CurrentStore, storePage } from '../session/store';
import { t } from '../words/language';

function StoreSync({ store }: { store: Store }) {
  const path = { store: store.id };
  const page = storePage(store.id);
  const read = useRead('GET /v1/stores/{store}/sync', { path });
  const connection = store.connection?.state ?? 'no_token';
  const comparing: Step = {
    says: t(
      "Compares every order across Sanad's services, without calling Salla. What differs will appear in this list.",
      'يطابق كل الطلبات بين خدمات سند دون الاتصال بسلة. وسيظهر في هذه القائمة كل ما يختلف.',
    ),
    send: (_form, write) =>
      write('POST /v1/stores/{store}/reconciliations', { path, body: { scope: 'full' } }),
  };
  return (
    <Entry
      actions={
        <Action label={t('Compare everything', 'طابِق كل شيء')} needs="discrepancies.work" step={comparing} />
      }
    >
      <Group gap="xs">
        <TextLink href={`${page}/orders`}>
          <UserText>{store.name}</UserText>
        </TextLink>
        <Text size="xs" c="dimmed">
          <Ltr>{store.id}</Ltr>
        </Text>
      </Group>
      <Loaded read={read}>
        {({ state, swept_through }) => (
          <Group gap="xs">
            <State is={state === 'unreadable' ? connection : state} />
            {store.writes_paused && <Tag tone="warn">{t('Writes paused', 'التعديلات متوقفة')}</Tag>}
            {swept_through && (
              <Text size="xs" c="dimmed">
                {t('Compared with Salla', 'قورن مع سلة')} <When at={swept_through} ago />
              </Text>
            )}
            {state === 'unreadable' && (
              <TextLink href={`${page}/settings`}>{t('Connect it', 'اربط المتجر')}</TextLink>
            )}
            {['reading_history', 'unproven', 'behind'].includes(state) && (
              <TextLink href={`${page}/backfills`}>{t('See its history', 'اعرض سجله')}</TextLink>
            )}
          </Group>
        )}
      </Loaded>
    </Entry>
  );
}

const listOf = (stores: Store[]): ReactNode => (
  <ul className="entries">
    {stores.map((store) => (
      <StoreSync key={store.id} store={store} />
    ))}
  </ul>
);

export function StoresInSync() {
  const store = use(CurrentStore);
  const isOperator = useMay()('operate');
  const adding: Step = {
    says: t(
      'A store appears by itself when its merchant installs your Salla app. Add one here only to prepare it, or to give it tokens that you hold.',
      'يظهر المتجر تلقائيًا عندما يثبّت التاجر تطبيقك في سلة. أضفه من هنا لتهيئته مسبقًا، أو لإدخال رموز وصول لديك.',
    ),
    body: (
      <>
        <NumberField name="id" label={t('Its merchant id in Salla', 'رقم التاجر في سلة')} />
        <TextField name="name" label={t('Its name', 'اسم المتجر')} />
      </>
    ),
    send: (form, write) =>
      write('POST /v1/stores', { body: { id: form.digits('id') ?? '', name: form.required('name') } }),
  };
  return (
    <Section
      title={isOperator ? t('Stores', 'المتاجر') : t('The store', 'المتجر')}
      actions={<Action label={t('Add a store', 'أضف متجرًا')} needs="operate" step={adding} />}
    >
      {isOperator ? (
        <Paged
          route="GET /v1/stores"
          path={{}}
          empty={t(
            'There is no store yet. Install your Salla app in one, or add one here.',
            'لا يوجد متجر بعد. ثبّت تطبيقك في متجر سلة، أو أضف متجرًا من هنا.',
          )}
        >
          {listOf}
        </Paged>
      ) : (
        store && listOf([store])
      )}
    </Section>
  );
}
