import { Group } from '@mantine/core';
import type { AddUser, IssueKey, User } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Action } from '../parts/dialog';
import { TextField } from '../parts/fields';
import { Facts, Section } from '../parts/layout';
import { PagedRows } from '../parts/paged';
import { SecretField } from '../parts/secret-field';
import { followedBy, type Step, type Write } from '../parts/step';
import { Ltr, Tag, UserText, When } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term } from '../words/terms';
import { KeyActions, KeyOrigin } from './key-actions';
import { RoleFields, roleIn } from './role-fields';
import { SettingsFrame } from './settings-frame';

async function issue(write: Write, path: { store: string }, body: IssueKey): Promise<unknown> {
  const { secret } = await write('POST /v1/stores/{store}/keys', { path, body });
  if (secret === null)
    return followedBy({
      says: t(
        'The key was issued, and its reply was lost. Revoke it, and issue another.',
        'صدر المفتاح وضاع الرد. ألغه وأصدر غيره.',
      ),
    });
  return followedBy({
    says: t(
      'Copy it now, and hand it over privately. It is not shown again.',
      'انسخه الآن وسلّمه لصاحبه بسرية، فلن يُعرض مرة أخرى.',
    ),
    body: <SecretField label={t('The key', 'المفتاح')} value={secret} />,
  });
}

async function invite(write: Write, user: { store: string; id: string }): Promise<unknown> {
  const { path } = await write('POST /v1/stores/{store}/users/{id}/invitation', { path: user });
  if (path === null)
    return followedBy({
      says: t(
        'The link was made, and its reply was lost. Invite them again.',
        'أُنشئ الرابط وضاع الرد. ادعه من جديد.',
      ),
    });
  return followedBy({
    says: t(
      'Send them this link privately. It works once, within three days, and is not shown again.',
      'أرسل إليه هذا الرابط بسرية. يعمل مرة واحدة خلال ثلاثة أيام، ولن يُعرض مرة أخرى.',
    ),
    body: <SecretField label={t('The link', 'الرابط')} value={location.origin + path} />,
  });
}

function InvitationActions({ of: user, about }: { of: User; about: ReactNode }) {
  const path = { ...useStore().path, id: user.id };
  return (
    <>
      <Action
        label={t('Invite', 'ادعُ')}
        needs="access.manage"
        step={{
          says: t(
            'They open a link, and get a key that nobody else sees. Their other keys then stop working.',
            'يفتح رابطًا فيحصل على مفتاح لا يراه غيره، وتتوقف عندها مفاتيحه الأخرى.',
          ),
          body: about,
          send: (_form, write) => invite(write, path),
        }}
      />
      {user.invited_until && (
        <Action
          label={t('Withdraw the invitation', 'اسحب الدعوة')}
          needs="access.manage"
          step={{
            says: t('Its link stops working.', 'يتوقف رابطها عن العمل.'),
            body: about,
            send: (_form, write) => write('DELETE /v1/stores/{store}/users/{id}/invitation', { path }),
          }}
        />
      )}
    </>
  );
}

function UserActions({ of: user }: { of: User }) {
  const path = { ...useStore().path, id: user.id };
  const about = <Facts of={[[t('User', 'المستخدم'), <UserText>{user.name}</UserText>]]} />;
  return (
    <Group gap="xs" justify="flex-end">
      <InvitationActions of={user} about={about} />
      <Action
        label={t('Issue a key', 'أصدر مفتاحًا')}
        needs="access.manage"
        step={{
          says: t(
            "You will see this key, so you and they cannot approve each other's refunds. Prefer an invitation.",
            'سترى هذا المفتاح، فلن يوافق أحدكما على استرداد يطلبه الآخر. والدعوة أفضل.',
          ),
          body: about,
          send: (_form, write) => issue(write, path, { user_id: user.id }),
        }}
      />
      <Action
        label={t('Change the role', 'غيّر الدور')}
        needs="access.manage"
        step={{
          says: t('It applies at once, to all of their keys.', 'يسري فورًا على كل مفاتيحه.'),
          body: (
            <>
              {about}
              <RoleFields of={user} />
            </>
          ),
          send: (form, write) =>
            write('PUT /v1/stores/{store}/users/{id}/role', {
              path,
              body: { version: user.version, ...roleIn(form) },
            }),
        }}
      />
      <Action
        label={t('Remove', 'أزِل')}
        needs="access.manage"
        step={{
          says: t(
            'Their keys are revoked, and they are signed out. Their name stays on what they did.',
            'تُلغى مفاتيحه ويُسجَّل خروجه. ويبقى اسمه على ما فعله.',
          ),
          body: about,
          isDangerous: true,
          send: (_form, write) => write('DELETE /v1/stores/{store}/users/{id}', { path }),
        }}
      />
    </Group>
  );
}

export default function AccessPage() {
  const { path } = useStore();

  const naming = (says: string, send: (write: Write, body: AddUser) => Promise<unknown>): Step => ({
    says,
    body: (
      <>
        <TextField
          name="name"
          label={t('Name', 'الاسم')}
          description={t('As the record will show it.', 'كما سيظهر في السجل.')}
          maxLength={100}
        />
        <RoleFields />
      </>
    ),
    send: (form, write) => send(write, { name: form.required('name'), ...roleIn(form) }),
  });
  const adding = naming(
    t('Then invite them, so that they can sign in.', 'ثم ادعه ليتمكن من تسجيل الدخول.'),
    (write, body) => write('POST /v1/stores/{store}/users', { path, body }),
  );
  const issuing = naming(
    t('For an ERP, a warehouse or another program.', 'لنظام محاسبي أو مستودع أو أي برنامج آخر.'),
    (write, body) => issue(write, path, body),
  );
  return (
    <SettingsFrame>
      <Section
        title={t('Users', 'المستخدمون')}
        actions={<Action main label={t('Add a user', 'أضف مستخدمًا')} needs="access.manage" step={adding} />}
      >
        <PagedRows
          route="GET /v1/stores/{store}/users"
          path={path}
          empty={t(
            'There is none. Add each person, so that the record shows who did what.',
            'لا يوجد مستخدمون. أضف كل موظف ليظهر في السجل من فعل ماذا.',
          )}
          columns={[
            [t('Name', 'الاسم'), ({ name }) => <UserText>{name}</UserText>],
            [t('Role', 'الدور'), ({ role }) => term(role)],
            [t('Added', 'أُضيف'), ({ created_at }) => <When at={created_at} />],
            [
              null,
              (user) =>
                user.removed_at ? <Tag tone="plain">{t('Removed', 'أُزيل')}</Tag> : <UserActions of={user} />,
            ],
          ]}
        />
      </Section>
      <Section
        title={t('Keys', 'المفاتيح')}
        actions={
          <Action
            label={t("Issue a program's key", 'أصدر مفتاحًا لبرنامج')}
            needs="access.manage"
            step={issuing}
          />
        }
      >
        <PagedRows
          route="GET /v1/stores/{store}/keys"
          path={path}
          empty={t(
            'There is none. Invite a user above, or issue one to a program.',
            'لا توجد مفاتيح. ادعُ مستخدمًا أعلاه، أو أصدر مفتاحًا لبرنامج.',
          )}
          columns={[
            [t('Holder', 'صاحبه'), ({ name }) => <UserText>{name}</UserText>],
            [t('Role', 'الدور'), ({ role }) => term(role)],
            [t('Ends in', 'آخره'), ({ hint }) => <Ltr>{hint}</Ltr>],
            [t('Came from', 'مصدره'), (key) => <KeyOrigin of={key} />],
            [t('Issued', 'صدر'), ({ created_at }) => <When at={created_at} />],
            [
              null,
              (key) =>
                key.revoked_at ? <Tag tone="plain">{t('Revoked', 'ملغى')}</Tag> : <KeyActions of={key} />,
            ],
          ]}
        />
      </Section>
    </SettingsFrame>
  );
}
