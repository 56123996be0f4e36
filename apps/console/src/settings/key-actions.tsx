import { Group } from '@mantine/core';
import type { Key } from '@sanad/contracts/api';
import { Action } from '../parts/dialog';
import { Facts } from '../parts/layout';
import { Ltr, Tag, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';

const isUnverified = ({ invited_by, issuers }: Key): boolean => invited_by !== null && issuers.length > 0;

export const KeyOrigin = ({ of: key }: { of: Key }) => (
  <Group gap="xs">
    <span>
      {key.invited_by === null ? t('Issued by', 'أصدره') : t('Invited by', 'بدعوة من')}{' '}
      <UserText>{key.invited_by ?? key.created_by}</UserText>
    </span>
    {isUnverified(key) && <Tag tone="warn">{t('Unverified', 'غير موثّق')}</Tag>}
  </Group>
);

export function KeyActions({ of: key }: { of: Key }) {
  const path = { ...useStore().path, id: key.id };
  const about = (
    <Facts
      of={[
        [t('Holder', 'صاحبه'), <UserText>{key.name}</UserText>],
        [t('Ends in', 'آخره'), <Ltr>{key.hint}</Ltr>],
      ]}
    />
  );
  return (
    <Group gap="xs" justify="flex-end">
      {isUnverified(key) && (
        <Action
          label={t('Verify', 'وثّق')}
          needs="access.manage"
          step={{
            says: t(
              "Confirm only if the holder tells you that they accepted the invitation themselves, and how their key ends. They and their inviter can then approve each other's refunds. The inviter cannot do this.",
              'لا تؤكد إلا إن أخبرك صاحب المفتاح أنه قبل الدعوة بنفسه، وذكر لك آخر مفتاحه. وبعدها يستطيع هو ومن دعاه أن يوافق كل منهما على استرداد الآخر. ولا يوثّقه من دعاه.',
            ),
            body: about,
            send: (_form, write) => write('POST /v1/stores/{store}/keys/{id}/verify', { path }),
          }}
        />
      )}
      <Action
        label={t('Revoke', 'ألغِ المفتاح')}
        needs="access.manage"
        step={{
          says: t(
            'It stops working at once, and whoever signed in with it is signed out.',
            'يتوقف فورًا، ويُسجَّل خروج من دخل به.',
          ),
          body: about,
          isDangerous: true,
          send: (_form, write) => write('DELETE /v1/stores/{store}/keys/{id}', { path }),
        }}
      />
    </Group>
  );
}
