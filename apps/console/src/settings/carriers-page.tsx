import { Group, Text } from '@mantine/core';
import type { CarrierView, RegisterCarrier } from '@sanad/contracts/api';
import { call } from '../api/client';
import { Action } from '../parts/dialog';
import { ChoiceField, TextField, ZoneField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { Entry, Hint, Section } from '../parts/layout';
import { Paged } from '../parts/paged';
import type { Step } from '../parts/step';
import { Detail, Ltr, Tag, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { type Choice, choicesOf, term } from '../words/terms';
import { SettingsFrame } from './settings-frame';

const PRESETS: Choice<NonNullable<RegisterCarrier['preset']>>[] = [
  { value: 'aramex', label: t('Aramex', 'أرامكس') },
  { value: 'smsa', label: t('SMSA', 'سمسا') },
  { value: 'dhl', label: t('DHL', 'دي إتش إل') },
];

const MEANINGS = choicesOf([
  'ready',
  'picked_up',
  'in_transit',
  'out_for_delivery',
  'delivered',
  'exception',
  'returning',
  'other',
]);

const CHECKS: Choice<NonNullable<RegisterCarrier['check']>>[] = [
  { value: 'signature', label: t('It signs each call', 'توقّع كل إشعار') },
  { value: 'token', label: t('It sends the secret itself', 'ترسل السر نفسه') },
  { value: 'url', label: t('The secret is in its address', 'السر ضمن عنوان إشعاراتها') },
];

const USUAL_CHECK = { value: 'usual', label: t('As is usual for this carrier', 'حسب المعتاد لهذه الشركة') };

function WebhookFields({ of }: { of?: CarrierView }) {
  const { timezone } = useStore().store;
  return (
    <>
      <ZoneField
        chosen={of?.timezone ?? timezone}
        label={t('The zone of its times', 'المنطقة الزمنية لأوقاتها')}
      />
      <ChoiceField
        name="check"
        label={t('How its webhooks are checked', 'طريقة التحقق من إشعاراتها')}
        choices={of ? CHECKS : [USUAL_CHECK, ...CHECKS]}
        defaultValue={of?.check ?? USUAL_CHECK.value}
      />
      <TextField
        name="secret"
        type="password"
        minLength={16}
        label={t('Its secret', 'السر')}
        description={
          of?.webhook_path
            ? t('Leave it blank to keep the one that it has.', 'اتركه فارغًا للإبقاء على السر الحالي.')
            : t(
                '16 characters or more. Give the carrier the same.',
                '16 حرفًا أو أكثر. أعطِ شركة الشحن السر نفسه.',
              )
        }
        optional
      />
    </>
  );
}

const webhookIn = (form: FormValues) => ({
  timezone: form.text('timezone'),
  check: form.text('check') === USUAL_CHECK.value ? undefined : form.choice('check', CHECKS),
  secret: form.text('secret'),
});

function Carrier({ of: item }: { of: CarrierView }) {
  const path = { ...useStore().path, id: item.id };
  const { version } = item;
  const editing: Step = {
    says: t(
      'A new secret works at once. A new zone applies only to scans from now on.',
      'يعمل السر الجديد فورًا. ولا تسري المنطقة الجديدة إلا على ما يصل من الآن.',
    ),
    body: <WebhookFields of={item} />,
    confirm: t('Save', 'احفظ'),
    send: (form, write) =>
      write('PUT /v1/stores/{store}/carriers/{id}', { path, body: { version, ...webhookIn(form) } }),
  };
  const mapping: Step = {
    says: t(
      'It applies to past scans too, and their shipments follow.',
      'يسري على المسوح السابقة أيضًا، وتتبعه شحناتها.',
    ),
    body: (
      <>
        <TextField name="code" label={t("The carrier's code", 'رمز شركة الشحن')} dir="ltr" />
        <ChoiceField name="means" label={t('What it means', 'معناه')} choices={MEANINGS} />
      </>
    ),
    confirm: t('Save', 'احفظ'),
    send: (form, write) =>
      write('PUT /v1/stores/{store}/carriers/{id}', {
        path,
        body: {
          version,
          codes: { ...item.codes, [form.required('code').toUpperCase()]: form.choice('means', MEANINGS) },
        },
      }),
  };
  const showingAddress = async (): Promise<Step> => ({
    says: t(
      "Give the carrier this path, after Sanad's public address. It holds the secret, so show it to nobody else.",
      'أعطِ شركة الشحن هذا المسار بعد عنوان سند العام. يحتوي على السر، فلا تُطلع عليه أحدًا غيرها.',
    ),
    body: <Detail>{(await call('GET /v1/stores/{store}/carriers/{id}/address', { path })).path}</Detail>,
  });
  const hasSecretInUrl = item.check === 'url' && item.webhook_path !== null;
  return (
    <Entry
      actions={
        <>
          {hasSecretInUrl && (
            <Action
              label={t('Show the address', 'اعرض العنوان')}
              needs="store.manage"
              step={showingAddress}
            />
          )}
          <Action label={t('Edit the carrier', 'عدّل الشركة')} needs="store.manage" step={editing} />
          <Action label={t('Map a code', 'عرّف رمزًا')} needs="store.manage" step={mapping} />
        </>
      }
    >
      <Text size="sm" fw={600}>
        <UserText>{PRESETS.find(({ value }) => value === item.id)?.label ?? item.id}</UserText>
      </Text>
      <Hint>
        {item.webhook_path ? (
          <>
            {t(
              "Its webhooks go to this path, at Sanad's public address:",
              'ترسل إشعاراتها إلى هذا المسار على عنوان سند العام:',
            )}{' '}
            <Ltr>{item.webhook_path + (hasSecretInUrl ? '?secret=…' : '')}</Ltr>
          </>
        ) : (
          t('It has no secret, so it sends no webhooks.', 'ليس لها سر، فلا ترسل إشعارات.')
        )}
      </Hint>
      <Group gap={6} mt={4}>
        {Object.entries(item.codes).map(([code, means]) => (
          <Tag key={code} tone="plain">
            <Ltr>{code}</Ltr>: {term(means)}
          </Tag>
        ))}
      </Group>
    </Entry>
  );
}

export default function CarriersPage() {
  const { path } = useStore();
  const adding = async (): Promise<Step> => {
    // A store has at most fifty carriers, which fit in one page.
    const taken = (await call('GET /v1/stores/{store}/carriers', { path })).data.map(({ id }) => id);
    return {
      says: t(
        'Its scans then count as evidence of pickup and delivery. Check it with one real waybill.',
        'ستُعدّ مسوحها أدلة على الاستلام والتوصيل. جرّبها ببوليصة حقيقية واحدة.',
      ),
      body: (
        <>
          <ChoiceField
            name="preset"
            label={t('Carrier', 'شركة الشحن')}
            choices={PRESETS.filter(({ value }) => !taken.includes(value))}
          />
          <WebhookFields />
        </>
      ),
      send: (form, write) => {
        const preset = form.choice('preset', PRESETS);
        return write('PUT /v1/stores/{store}/carriers/{id}', {
          path: { ...path, id: preset },
          body: { version: 0, preset, ...webhookIn(form) },
        });
      },
    };
  };
  return (
    <SettingsFrame>
      <Section
        title={t('Carriers', 'شركات الشحن')}
        actions={
          <Action main label={t('Add a carrier', 'أضف شركة شحن')} needs="store.manage" step={adding} />
        }
      >
        <Paged
          route="GET /v1/stores/{store}/carriers"
          path={path}
          empty={t(
            'There is none. Add one, and its scans will show when it took each parcel.',
            'لا توجد شركة بعد. أضف واحدة لتُظهر مسوحها وقت استلام كل طرد.',
          )}
        >
          {(rows) => (
            <ul className="entries">
              {rows.map((row) => (
                <Carrier key={row.id} of={row} />
              ))}
            </ul>
          )}
        </Paged>
      </Section>
    </SettingsFrame>
  );
}
