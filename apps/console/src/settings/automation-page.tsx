import { Group, List, Text } from '@mantine/core';
import type { Automation, ChangeStore, Preview } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { call, Refusal } from '../api/client';
import { Action } from '../parts/dialog';
import { Entry, Hint, Section } from '../parts/layout';
import { Sentence, State, Tag } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term } from '../words/terms';
import { SettingsFrame } from './settings-frame';

const SWITCHES: Record<keyof Automation, [title: string, about: string]> = {
  fulfillment: [
    t('Send orders to the warehouse', 'إرسال الطلبات إلى المستودع'),
    t('A new order goes to its warehouse once it is paid.', 'يُرسل الطلب الجديد إلى مستودعه بعد دفعه.'),
  ],
  status: [
    t("Update orders' status in Salla", 'تحديث حالة الطلبات في سلة'),
    t('As the warehouse and the carrier report progress.', 'حسب ما يبلّغ به المستودع وشركة الشحن.'),
  ],
  pickup: [
    t('Send pickup times to Salla', 'إرسال أوقات الاستلام إلى سلة'),
    t('When the carrier took each parcel, and delivered it.', 'وقت استلام شركة الشحن لكل طرد، ووقت توصيله.'),
  ],
  stock: [
    t('Push stock to Salla', 'إرسال المخزون إلى سلة'),
    t("Only while Sanad's ledger owns the stock.", 'يعمل فقط عندما يكون سجل سند مرجع المخزون.'),
  ],
};

const Setting = ({
  title,
  about,
  state,
  action,
}: {
  title: string;
  about: string;
  state: ReactNode;
  action: ReactNode;
}) => (
  <Entry actions={action}>
    <Group gap="xs">
      <Text size="sm" fw={600}>
        {title}
      </Text>
      {state}
    </Group>
    <Hint>{about}</Hint>
  </Entry>
);

export default function AutomationPage() {
  const { store, path } = useStore();
  const change = (label: string, settings: ChangeStore): ReactNode => (
    <Action
      label={label}
      needs="store.manage"
      step={async () => {
        const body = { ...settings, version: store.version };
        const { effects } = (await call('PATCH /v1/stores/{store}', {
          path,
          query: { preview: true },
          body,
        })) as Preview;
        if (effects.length === 0) throw new Refusal(409, 'stale_version');
        return {
          says: t(
            'Nothing has changed yet. This is what would follow:',
            'لم يتغير شيء بعد. وهذا ما سيترتب على التغيير:',
          ),
          body: (
            <List size="sm" spacing="xs">
              {effects.map((effect) => (
                <List.Item key={effect}>
                  <Sentence>{effect}</Sentence>
                </List.Item>
              ))}
            </List>
          ),
          send: (_form, write) => write('PATCH /v1/stores/{store}', { path, body }),
        };
      }}
    />
  );
  const isPaused = store.writes_paused ?? false;
  const sallaOwnsStock = store.stock_owner === 'salla';
  return (
    <SettingsFrame>
      <Section title={t('The pause switch', 'الإيقاف المؤقت')}>
        <ul className="entries">
          <Setting
            title={t('Writes to Salla', 'التعديلات على سلة')}
            about={t(
              "A pause stops every write, Sanad's and people's alike. Nothing is lost: they wait.",
              'يوقف كل تعديل، سواء كان من سند أو من الموظفين. ولا يضيع شيء، بل ينتظر.',
            )}
            state={isPaused ? <State is="paused" /> : <Tag tone="good">{t('Allowed', 'مسموح بها')}</Tag>}
            action={change(
              isPaused ? t('Resume writes', 'استأنف التعديلات') : t('Pause writes', 'أوقف التعديلات'),
              { writes_paused: !isPaused },
            )}
          />
        </ul>
      </Section>
      <Section
        title={t('What Sanad does by itself', 'ما يفعله سند تلقائيًا')}
        about={t(
          'Each applies from the moment that it is turned on. You will see a preview first.',
          'يسري كل منها من لحظة تفعيله، وسترى معاينة أولًا.',
        )}
      >
        <ul className="entries">
          {(Object.keys(SWITCHES) as (keyof Automation)[]).map((name) => {
            const [title, about] = SWITCHES[name];
            const isOn = store.automation?.[name] ?? false;
            return (
              <Setting
                key={name}
                title={title}
                about={about}
                state={<Tag tone={isOn ? 'good' : 'plain'}>{isOn ? t('On', 'مفعّل') : t('Off', 'متوقف')}</Tag>}
                action={change(isOn ? t('Turn off', 'أوقف') : t('Turn on', 'فعّل'), {
                  automation: { [name]: !isOn },
                })}
              />
            );
          })}
          <Setting
            title={t('Who owns the stock', 'مرجع المخزون')}
            about={t(
              'Sanad either mirrors Salla and explains it, or decides the stock itself.',
              'إما أن يتبع سند كميات سلة ويشرحها، وإما أن يقرّر المخزون بنفسه.',
            )}
            state={<Tag tone="busy">{term(store.stock_owner)}</Tag>}
            action={change(
              sallaOwnsStock
                ? t('Give it to the ledger', 'اجعل سجل سند هو المرجع')
                : t('Give it to Salla', 'اجعل سلة هي المرجع'),
              { stock_owner: sallaOwnsStock ? 'ledger' : 'salla' },
            )}
          />
        </ul>
      </Section>
      <Section title={t('Testing', 'التجربة')}>
        <ul className="entries">
          <Setting
            title={t('Test store', 'متجر تجريبي')}
            about={t(
              'A simulated warehouse, provider or Salla may act only on a test store.',
              'لا يعمل المستودع ومزوّد الدفع وسلة المحاكاة إلا على متجر تجريبي.',
            )}
            state={
              <Tag tone={store.test_store ? 'warn' : 'plain'}>
                {store.test_store ? t('Yes', 'نعم') : t('No', 'لا')}
              </Tag>
            }
            action={change(
              store.test_store
                ? t('Make it a real store', 'اجعله متجرًا حقيقيًا')
                : t('Make it a test store', 'اجعله متجرًا تجريبيًا'),
              { test_store: !store.test_store },
            )}
          />
        </ul>
      </Section>
    </SettingsFrame>
  );
}
