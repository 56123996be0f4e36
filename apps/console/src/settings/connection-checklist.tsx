import { Button, Checkbox, Group, Text } from '@mantine/core';
import type { StoreCheck } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { Failure } from '../parts/failure';
import { TextField } from '../parts/fields';
import { ButtonLink, Entry, Hint, Section } from '../parts/layout';
import { Loading } from '../parts/loaded';
import type { Step } from '../parts/step';
import { Detail, Ltr, State, Tag } from '../parts/text';
import { useMay } from '../session/me';
import { useStore } from '../session/store';
import { t } from '../words/language';

const SCOPES: Record<string, string> = {
  'orders.read': t('Orders', 'الطلبات'),
  'shipping.read': t('Shipments', 'الشحنات'),
  'branches.read': t('Branches', 'الفروع'),
  'products.read': t('Stock', 'المخزون'),
  'transactions.read': t('Payments', 'المدفوعات'),
  'metadata.read': t('Cities and districts', 'المدن والأحياء'),
  'webhooks.read': t('Webhooks', 'الإشعارات'),
  'orders.read_write': t('Changing orders', 'تعديل الطلبات'),
  'shipping.read_write': t('Labels and pickup times', 'البوالص وأوقات الاستلام'),
  'products.read_write': t('Pushing stock', 'إرسال المخزون'),
  offline_access: t('Staying connected', 'استمرار الربط'),
};

interface ItemProps {
  title: string;
  /** Null if nobody can tell yet. */
  isDone: boolean | null;
  /** What to do, shown until it is done. */
  todo: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

const Item = ({ title, isDone, todo, action, children }: ItemProps) => (
  <Entry actions={!isDone && action}>
    <Group gap="xs">
      <Text size="sm" fw={600}>
        {title}
      </Text>
      {isDone ? (
        <Tag tone="good">{t('Done', 'تم')}</Tag>
      ) : isDone === null ? (
        <Tag tone="plain">{t('Not checked', 'لم يُفحص')}</Tag>
      ) : (
        <Tag tone="warn">{t('To do', 'مطلوب')}</Tag>
      )}
    </Group>
    {!isDone && <Hint>{todo}</Hint>}
    {children}
  </Entry>
);

function Checked({ of: check }: { of: StoreCheck | undefined }) {
  const { path } = useStore();
  const lacking = check?.scopes.filter(({ granted }) => granted === false) ?? [];
  const unconfirmed =
    check?.scopes.filter(({ scope, granted }) => granted === null && scope.endsWith('_write')) ?? [];
  const isOnlyUnconfirmed = lacking.length === 0 && unconfirmed.length > 0;
  const failing = check?.assumptions.filter(({ holds }) => holds === false) ?? [];
  const missing = check?.subscriptions.missing ?? null;
  const unsigned = check?.subscriptions.unsigned ?? [];
  const unchecked = t(
    "The store's admin can check this once the app is installed.",
    'يستطيع مدير المتجر فحص هذا بعد تثبيت التطبيق.',
  );
  const subscribing: Step = {
    says: t(
      'Adds the subscriptions that are missing in Salla, and signs the unsigned ones. Other subscriptions are not changed.',
      'يضيف الاشتراكات الناقصة في سلة، ويفعّل التوقيع لغير الموقَّعة منها، ولا يغيّر الاشتراكات الأخرى.',
    ),
    body: <Detail>{[...(missing ?? []), ...unsigned].join(', ')}</Detail>,
    send: (_form, write) => write('POST /v1/stores/{store}/subscriptions', { path }),
  };
  return (
    <>
      <Item
        title={t('The app has the scopes that Sanad needs', 'للتطبيق الصلاحيات التي يحتاجها سند')}
        isDone={check && !isOnlyUnconfirmed ? lacking.length === 0 : null}
        todo={
          isOnlyUnconfirmed
            ? t(
                "The switches that are on need these scopes, and Sanad cannot tell whether the app has them. Check them in Salla's partners' portal.",
                'تحتاج الخيارات المفعّلة هذه الصلاحيات، ولا يستطيع سند التحقق منها. تحقق منها في بوابة شركاء سلة.',
              )
            : check
              ? t(
                  "Add these scopes in Salla's partners' portal, and have the merchant approve them.",
                  'أضف هذه الصلاحيات في بوابة شركاء سلة، واطلب من التاجر الموافقة عليها.',
                )
              : unchecked
        }
      >
        {[...lacking, ...unconfirmed].map(({ scope }) => (
          <div key={scope}>
            {SCOPES[scope]} · <Ltr>{scope}</Ltr>
          </div>
        ))}
      </Item>
      <Item
        title={t('Salla sends its webhooks here', 'ترسل سلة إشعاراتها إلى سند')}
        isDone={missing && missing.length + unsigned.length === 0}
        todo={
          missing ? (
            <>
              {missing.length > 0 &&
                t(
                  'Some events have no subscription, so Sanad learns of them late.',
                  'بعض الأحداث بلا اشتراك، فيعلم بها سند متأخرًا.',
                )}{' '}
              {unsigned.length > 0 &&
                t(
                  'Some subscriptions are not known to be signed, and Sanad refuses unsigned webhooks. Subscribe to sign them.',
                  'لم يثبت أن بعض الاشتراكات موقَّعة، ويرفض سند الإشعارات غير الموقَّعة. اضغط «اشترك» لتفعيل توقيعها.',
                )}
            </>
          ) : check?.subscriptions.url === null ? (
            <>
              {t(
                'Sanad does not know its own public address. Whoever runs it should give it with',
                'لا يعرف سند عنوانه العام. على من يشغّله تحديده بالخيار',
              )}{' '}
              <Ltr>--public-url</Ltr>
            </>
          ) : (
            unchecked
          )
        }
        action={
          missing && <Action main label={t('Subscribe', 'اشترك')} needs="store.manage" step={subscribing} />
        }
      />
      <Item
        title={t('Salla behaves as Sanad expects', 'تعمل سلة كما يتوقع سند')}
        isDone={check ? failing.length === 0 : null}
        todo={
          check
            ? t(
                'Tell whoever runs Sanad that these do not hold.',
                'أبلغ من يشغّل سند بأن هذه الافتراضات لم تصح.',
              )
            : unchecked
        }
      >
        <Detail>{failing.map(({ assumption }) => assumption).join('\n')}</Detail>
      </Item>
    </>
  );
}

export function ConnectionChecklist() {
  const { store, path, page } = useStore();
  const may = useMay();
  const state = store.connection?.state ?? 'no_token';
  const isReadable = state === 'connected' || state === 'trial';
  // It makes some twenty calls to Salla, so it is not polled.
  const check = useRead(
    'GET /v1/stores/{store}/check',
    isReadable && may('store.manage') ? { path } : null,
    false,
  );
  const sync = useRead('GET /v1/stores/{store}/sync', { path }).data;
  const orders = useRead('GET /v1/stores/{store}/orders', { path, query: { limit: 1 } }).data;
  const pasting: Step = {
    says: t(
      'For a store whose tokens you hold already. An access token alone lasts up to 14 days.',
      'لمتجر لديك رموزه من قبل. رمز الوصول وحده يعمل 14 يومًا على الأكثر.',
    ),
    body: (
      <>
        <TextField
          name="access_token"
          type="password"
          label={t('Access token', 'رمز الوصول')}
          maxLength={4_000}
        />
        <TextField
          name="refresh_token"
          type="password"
          label={t('Refresh token', 'رمز التحديث')}
          maxLength={4_000}
          optional
        />
        <Checkbox
          name="sole"
          label={t(
            'No other program has the refresh token. If two use it, Salla disconnects the app.',
            'لا يملك رمز التحديث أي برنامج آخر. إن استخدمه اثنان فستفصل سلة التطبيق.',
          )}
        />
      </>
    ),
    send: (form, write) =>
      write('PUT /v1/stores/{store}/tokens', {
        path,
        body: {
          access_token: form.required('access_token'),
          refresh_token: form.text('refresh_token'),
          sole_holder: form.isOn('sole'),
        },
      }),
  };
  return (
    <Section
      title={t('Connecting the store', 'خطوات ربط المتجر')}
      about={t('Connecting changes nothing in the store.', 'الربط لا يغيّر شيئًا في المتجر.')}
      actions={
        check.isEnabled && (
          <Button variant="default" size="xs" loading={check.isFetching} onClick={() => void check.refetch()}>
            {t('Check again', 'افحص من جديد')}
          </Button>
        )
      }
    >
      {check.error && <Failure error={check.error} />}
      <ol className="entries">
        <Item
          title={t('The app is installed', 'التطبيق مثبَّت')}
          isDone={state === 'connected'}
          todo={t(
            "Have the merchant install your app from Salla's app store. Salla then sends Sanad its tokens.",
            'اطلب من التاجر تثبيت تطبيقك من متجر تطبيقات سلة، فترسل سلة رموز الوصول إلى سند.',
          )}
          action={<Action label={t('Enter tokens', 'أدخل الرموز')} needs="store.manage" step={pasting} />}
        >
          {state !== 'connected' && (
            <div>
              <State is={state} />
            </div>
          )}
          <Detail>{store.connection?.reason}</Detail>
        </Item>
        {check.isLoading ? (
          <li>
            <Loading />
          </li>
        ) : (
          <Checked of={check.data} />
        )}
        <Item
          title={t('Its history is read and proven', 'قُرئ سجل الطلبات وثبت اكتماله')}
          isDone={sync ? sync.state === 'in_sync' : null}
          todo={t(
            'An install starts this by itself. With tokens that you entered, start it yourself.',
            'يبدأ هذا تلقائيًا مع التثبيت. وإن أدخلت الرموز بنفسك فابدأه أنت.',
          )}
          action={
            <ButtonLink href={`${page}/backfills`}>
              {t('Open the order history', 'افتح سجل الطلبات')}
            </ButtonLink>
          }
        />
        <Item
          title={t('A new order has arrived', 'وصل طلب جديد')}
          isDone={orders ? orders.data.some(({ historical }) => !historical) : null}
          todo={t(
            'Place a test order in the store. It should be here within seconds.',
            'أنشئ طلبًا تجريبيًا في المتجر، وسيصل خلال ثوانٍ.',
          )}
        />
      </ol>
    </Section>
  );
}
