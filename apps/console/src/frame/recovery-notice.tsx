import { Checkbox, Group, List, Stack, Text } from '@mantine/core';
import type { Recovery } from '@sanad/contracts/api';
import { use } from 'react';
import { call } from '../api/client';
import { SLOW_POLL_MS, useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { Facts } from '../parts/layout';
import type { Step } from '../parts/step';
import { Ltr, Notice, UserText, When } from '../parts/text';
import { useMay } from '../session/me';
import { CurrentStore } from '../session/store';
import { t } from '../words/language';
import { term } from '../words/terms';

type Suspected = NonNullable<Recovery['suspected']>;

async function readAll<Row>(
  read: (query: { limit: number; cursor: string }) => Promise<{ data: Row[]; next_cursor: string | null }>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page = await read({ limit: 200, cursor });
    rows.push(...page.data);
    cursor = page.next_cursor;
  }
  return rows;
}

const nothingLostStep = ({ from, until }: Suspected): Step => ({
  says: t(
    'Every store will go on as before. Confirm only if PostgreSQL lost nothing between these times, or a refund could be paid twice.',
    'ستعود كل المتاجر إلى العمل كما كانت. لا تؤكد إلا إذا لم تفقد قاعدة البيانات شيئًا بين هذين الوقتين، وإلا فقد يُدفع استرداد مرتين.',
  ),
  body: (
    <Facts
      of={[
        [t('From', 'من'), <When at={from} />],
        [t('Until', 'إلى'), <When at={until} />],
      ]}
    />
  ),
  isDangerous: true,
  send: (_form, write) => write('POST /v1/recovery/nothing-lost', { body: { until } }),
});

async function confirmStep(path: { store: string }): Promise<Step> {
  const keys = (await readAll((query) => call('GET /v1/stores/{store}/keys', { path, query }))).filter(
    (key) => key.suspended_at && !key.revoked_at,
  );
  const webhooks = await readAll((query) => call('GET /v1/stores/{store}/webhooks', { path, query }));
  return {
    says: t(
      "The store's keys and webhooks will work again. First remove any that was removed since the backup, and correct the roles.",
      'ستعود مفاتيح المتجر وإشعاراته إلى العمل. احذف أولًا ما حُذف منها بعد أخذ النسخة، وصحّح الأدوار.',
    ),
    body: (
      <>
        <List size="sm">
          {keys.map(({ id, name, role }) => (
            <List.Item key={id}>
              <UserText>{name}</UserText> ({term(role)})
            </List.Item>
          ))}
          {webhooks.map(({ id, url }) => (
            <List.Item key={id}>
              <Ltr>{url}</Ltr>
            </List.Item>
          ))}
        </List>
        <Checkbox
          name="erasures_repeated"
          required
          label={t(
            'Each customer who was erased since the backup has been erased again, and the store itself was not erased',
            'أُعيد محو كل عميل مُحيت بياناته بعد أخذ النسخة، ولم يُمحَ المتجر نفسه',
          )}
        />
      </>
    ),
    // The browser has required the box to be ticked.
    send: (_form, write) =>
      write('POST /v1/stores/{store}/restore-confirmation', {
        path,
        body: { erasures_repeated: true },
      }),
  };
}

/** For the operator, on every page, while a restore or a failover waits for their decision. */
export function RecoveryNotice() {
  const store = use(CurrentStore);
  const { data } = useRead('GET /v1/recovery', useMay()('operate') ? {} : null, SLOW_POLL_MS);
  const suspected = data?.suspected?.is_loss_proven === false ? data.suspected : null;
  const unconfirmed = data?.stores.find(({ id, is_unconfirmed }) => id === store?.id && is_unconfirmed);
  if (!suspected && !unconfirmed) return null;
  return (
    <Notice tone="warn">
      <Stack gap="xs">
        <Text size="sm">
          {suspected
            ? t(
                'The database was restored, failed over or moved. Writes, refunds, keys and webhooks wait for you. If it was restored, resume each store by itself.',
                'استُعيدت قاعدة البيانات أو انتقلت إلى خادم آخر، والتعديلات والاستردادات والمفاتيح والإشعارات بانتظارك. إن كانت استعادة فاستأنف كل متجر على حدة.',
              )
            : t(
                "Sanad was restored from a backup, which brings back revoked keys and erased details. This store's keys and webhooks wait for you.",
                'استُعيد سند من نسخة احتياطية، فعادت معها المفاتيح الملغاة والبيانات الممحوّة. مفاتيح هذا المتجر وإشعاراته بانتظارك.',
              )}
        </Text>
        <Group gap="xs">
          {suspected && (
            <Action
              label={t('Nothing was lost', 'لم يضع شيء')}
              needs="operate"
              step={nothingLostStep(suspected)}
            />
          )}
          {unconfirmed && (
            <Action
              label={t('Confirm keys and erasures', 'أكّد المفاتيح والمحو')}
              needs="operate"
              step={() => confirmStep({ store: unconfirmed.id })}
            />
          )}
        </Group>
      </Stack>
    </Notice>
  );
}
