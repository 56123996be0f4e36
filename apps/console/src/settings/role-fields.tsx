import { MultiSelect, Radio, Stack } from '@mantine/core';
import type { AddUser, User } from '@sanad/contracts/api';
import { useState } from 'react';
import { TextField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';

type Role = User['role'];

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

const ROLE_CHOICES = choicesOf(Object.keys(ROLES) as Role[]);

export function RoleFields({ of }: { of?: User }) {
  const [role, setRole] = useState<string>(of?.role ?? 'viewer');
  const { branches } = useStore();
  return (
    <>
      <Radio.Group name="role" label={t('Role', 'الدور')} value={role} onChange={setRole}>
        <Stack gap="xs" mt={6}>
          {ROLE_CHOICES.map((choice) => (
            <Radio key={choice.value} {...choice} description={ROLES[choice.value]} />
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
      {role === 'integrator' && (
        <>
          <TextField
            name="providers"
            label={t('Payment providers that it acts as', 'مزوّدو الدفع الذين يعمل باسمهم')}
            description={t(
              "Their ids, with commas between. It will see their customers' payment tokens.",
              'معرّفاتهم، وبينها فواصل. وسيطّلع على رموز الدفع الخاصة بعملائهم.',
            )}
            defaultValue={of?.providers.join(', ')}
            dir="ltr"
            optional
          />
          <TextField
            name="systems"
            label={t('Systems that it acknowledges as', 'الأنظمة التي يؤكد التقييد باسمها')}
            description={t('Their ids, such as erp.', 'معرّفاتها، مثل erp.')}
            defaultValue={of?.systems.join(', ')}
            dir="ltr"
            optional
          />
        </>
      )}
    </>
  );
}

export function roleIn(form: FormValues): Omit<AddUser, 'name'> {
  const role = form.choice('role', ROLE_CHOICES);
  const idsIn = (name: string): string[] => form.digits(name)?.match(/[^\s,،]+/g) ?? [];
  return {
    role,
    locations: form.text('locations')?.split(','),
    ...(role === 'integrator' && { providers: idsIn('providers'), systems: idsIn('systems') }),
  };
}
