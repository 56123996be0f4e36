import { Code } from '@mantine/core';
import { useLocation } from 'wouter';
import { useRead } from '../api/use-read';
import { Facts, Hint, Page, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { Count, Detail, Ltr, State, When } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { t } from '../words/language';
import { termOrItself } from '../words/terms';
import { LetterActions } from './letter-actions';

export default function DeadLetterPage() {
  const service = usePathParam('service');
  const [, go] = useLocation();
  const path = { service, id: usePathParam('id') };
  const read = useRead('GET /v1/services/{service}/dead-letters/{id}', { path });
  return (
    <Page
      title={t('Dead letter', 'رسالة متعثرة')}
      back={['/dead-letters', t('Dead letters', 'الرسائل المتعثرة')]}
      beside={read.data && <State is={read.data.state} />}
      actions={read.data && <LetterActions path={path} onGone={() => go('/dead-letters')} />}
    >
      <Loaded read={read}>
        {({ type, store_id, order_id, attempts, parked_at, cause, record, text }) => (
          <>
            <Section>
              <Facts
                of={[
                  [t('Service', 'الخدمة'), termOrItself(service)],
                  [t('Type', 'النوع'), <Ltr>{type}</Ltr>],
                  [t('Store', 'المتجر'), <Ltr>{store_id}</Ltr>],
                  [t('Order', 'الطلب'), <Ltr>{order_id}</Ltr>],
                  [t('Attempts', 'المحاولات'), <Count>{attempts}</Count>],
                  [t('Parked', 'توقفت في'), <When at={parked_at} />],
                ]}
              />
              <Detail>{cause}</Detail>
            </Section>
            <Section title={t('The message', 'الرسالة')}>
              {(record ?? text) ? (
                <Code block dir="ltr" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
                  {record ? JSON.stringify(record, null, 2) : text}
                </Code>
              ) : (
                <Hint>
                  {t(
                    'It is not kept. A replay reads it from Salla again.',
                    'غير محفوظة، وإعادة المعالجة تقرؤها من سلة من جديد.',
                  )}
                </Hint>
              )}
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
