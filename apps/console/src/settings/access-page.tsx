import { Button, CopyButton, Group, MultiSelect, Radio, Stack } from '@mantine/core';
import type { IssuedKey, Key, Role, User } from '@sanad/gateway';
import { useState } from 'react';
import type { Json } from '../api/client';
import { Action } from '../parts/dialog';
import type { FormValues } from '../parts/form-values';
import { TextField } from '../parts/fields';
import { Facts, Section } from '../parts/layout';
import { PagedRows } from '../parts/paged';
import { followedBy, type Step, type Write } from '../parts/step';
import { Ltr, Tag, UserText, When } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term } from '../words/terms';
import { SettingsFrame } from './settings-frame';

const ROLES: Record<Role, string> = {
  viewer: t("Reads, without customers' details", 'يقرأ فقط، دون بيانات العملاء'),
  agent: t('Holds, cancels, reships and refunds orders', 'يعلّق الطلبات ويلغيها ويعيد شحنها ويردّ مبالغها'),
  finance: t('Records payments, and approves refunds', 'يسجّل الدفعات ويوافق على الاسترداد'),
  supervisor: t(
    "An agent's work, and stock, relocations and shipments",
    'عمل خدمة العملاء، مع المخزون والنقل والشحنات',
  ),
  admin: t('Everything, settings and users included', 'كل شيء، بما فيه الإعدادات والمستخدمون'),
  warehouse: t("A warehouse's system, at its own branches", 'نظام مستودع، في فروعه فقط'),
  integrator: t("An ERP or another channel's system", 'نظام محاسبي أو قناة بيع أخرى'),
};

function RoleFields({ of }: { of?: Json<User> }) {
  const [role, setRole] = useState<string>(of?.role ?? 'viewer');
  const { branches } = useStore();
  return (
    <>
      <Radio.Group name="role" label={t('Role', 'الدور')} value={role} onChange={setRole}>
        <Stack gap="xs" mt={6}>
          {(Object.keys(ROLES) as Role[]).map((name) => (
            <Radio key={name} value={name} label={term(name)} description={ROLES[name]} />
          ))}
        </Stack>
      </Radio.Group>
      {role === 'warehouse' && (
        <MultiSelect
          name="locations"
          label={t('Its branches', 'فروعه')}
          data={branches}
          defaultValue={of?.locations ?? []}
        />
      )}
    </>
  );
}

const roleIn = (form: FormValues): object => ({
  role: form.text('role'),
  locations: form.text('locations')?.split(','),
});

async function issue(write: Write, keys: string, terms: object): Promise<unknown> {
  const { secret } = await write<IssuedKey>(keys, terms);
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
    body: (
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <TextField
          name="secret"
          label={t('The key', 'المفتاح')}
          value={secret}
          readOnly
          dir="ltr"
          flex={1}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <CopyButton value={secret}>
          {({ copied, copy }) => (
            <Button onClick={copy}>{copied ? t('Copied', 'نُسخ') : t('Copy', 'انسخ')}</Button>
          )}
        </CopyButton>
      </Group>
    ),
  });
}

function UserActions({ of: user }: { of: Json<User> }) {
  const { path } = useStore();
  const own = `${path}/users/${user.id}`;
  const about = <Facts of={[[t('User', 'المستخدم'), <UserText>{user.name}</UserText>]]} />;
  return (
    <Group gap="xs" justify="flex-end">
      <Action
        label={t('Issue a key', 'أصدر مفتاحًا')}
        needs="access.manage"
        step={{
          says: t(
            'They sign in with it. Their other keys keep working.',
            'يسجّل الدخول به، وتبقى مفاتيحه الأخرى سارية.',
          ),
          body: about,
          send: (_form, write) => issue(write, `${path}/keys`, { user_id: user.id }),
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
            write(
              `${own}/role`,
              { ...roleIn(form), sources: form.text('role') === user.role ? user.sources : undefined },
              'PUT',
            ),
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
          send: (_form, write) => write(own, {}, 'DELETE'),
        }}
      />
    </Group>
  );
}

export default function AccessPage() {
  const { path } = useStore();
  const users = `${path}/users`;
  const keys = `${path}/keys`;
  const naming = (says: string, send: (write: Write, terms: object) => Promise<unknown>): Step => ({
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
    send: (form, write) => send(write, { name: form.text('name'), ...roleIn(form) }),
  });
  const adding = naming(
    t('Then issue them a key, to sign in with.', 'ثم أصدر له مفتاحًا يسجّل الدخول به.'),
    (write, terms) => write(users, terms),
  );
  const issuing = naming(
    t('For an ERP, a warehouse or another program.', 'لنظام محاسبي أو مستودع أو أي برنامج آخر.'),
    (write, terms) => issue(write, keys, terms),
  );
  const revoking = ({ id, name, hint }: Json<Key>): Step => ({
    says: t(
      'It stops working at once, and whoever signed in with it is signed out.',
      'يتوقف فورًا، ويُسجَّل خروج من دخل به.',
    ),
    body: (
      <Facts
        of={[
          [t('Holder', 'صاحبه'), <UserText>{name}</UserText>],
          [t('Ends in', 'آخره'), <Ltr>{hint}</Ltr>],
        ]}
      />
    ),
    isDangerous: true,
    send: (_form, write) => write(`${keys}/${id}`, {}, 'DELETE'),
  });
  return (
    <SettingsFrame>
      <Section
        title={t('Users', 'المستخدمون')}
        actions={<Action main label={t('Add a user', 'أضف مستخدمًا')} needs="access.manage" step={adding} />}
      >
        <PagedRows<User>
          path={users}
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
        <PagedRows<Key>
          path={keys}
          empty={t(
            'There is none. Issue one to a user above, or to a program.',
            'لا توجد مفاتيح. أصدر مفتاحًا لمستخدم أعلاه، أو لبرنامج.',
          )}
          columns={[
            [t('Holder', 'صاحبه'), ({ name }) => <UserText>{name}</UserText>],
            [t('Role', 'الدور'), ({ role }) => term(role)],
            [t('Ends in', 'آخره'), ({ hint }) => <Ltr>{hint}</Ltr>],
            [t('Issued', 'صدر'), ({ created_at }) => <When at={created_at} />],
            [
              null,
              (key) =>
                key.revoked_at ? (
                  <Tag tone="plain">{t('Revoked', 'ملغى')}</Tag>
                ) : (
                  <Action label={t('Revoke', 'ألغِ المفتاح')} needs="access.manage" step={revoking(key)} />
                ),
            ],
          ]}
        />
      </Section>
    </SettingsFrame>
  );
}
