import { Group, Text } from '@mantine/core';
import { useRead } from '../api/use-read';
import { Entry, Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Empty, Loaded } from '../parts/loaded';
import { Paged } from '../parts/paged';
import { Detail, Ltr, State, TextLink, When } from '../parts/text';
import { t } from '../words/language';
import { termOrItself } from '../words/terms';
import { LetterActions } from './letter-actions';

function Letters({ service }: { service: string }) {
  return (
    <Section title={termOrItself(service)}>
      <Paged
        route="GET /v1/services/{service}/dead-letters"
        path={{ service }}
        empty={t('None is left here.', 'لم يبقَ شيء هنا.')}
      >
        {(rows) => (
          <ul className="entries">
            {rows.map(({ id, type, source, state, cause, store_id, order_id, parked_at }) => (
              <Entry key={id} actions={state === 'parked' && <LetterActions path={{ service, id }} />}>
                <Group gap="xs">
                  <TextLink href={`/dead-letters/${service}/${id}`}>
                    <Ltr>{type ?? source}</Ltr>
                  </TextLink>
                  <State is={state} />
                </Group>
                <Detail>{cause}</Detail>
                <Text size="xs" c="dimmed">
                  <When at={parked_at} />
                  {store_id && order_id && (
                    <>
                      {' · '}
                      {t('Order', 'الطلب')} <OrderLink id={order_id} storeId={store_id} />
                    </>
                  )}
                </Text>
              </Entry>
            ))}
          </ul>
        )}
      </Paged>
    </Section>
  );
}

export default function DeadLettersPage() {
  const status = useRead('GET /v1/status', {});
  return (
    <Page
      title={t('Dead letters', 'الرسائل المتعثرة')}
      about={t(
        'Messages that a service could not handle. Each is kept until it is replayed or discarded.',
        'رسائل تعذّرت معالجتها. تُحفظ كل منها حتى تُعاد معالجتها أو يُتخلّى عنها.',
      )}
    >
      <Loaded read={status}>
        {({ services }) => {
          // One that is down may have some, and its list says that it cannot be read.
          const failing = services.filter((service) => 'error' in service || service.dead_letters > 0);
          if (failing.length > 0) return failing.map(({ name }) => <Letters key={name} service={name} />);
          return (
            <Section>
              <Empty>
                {t(
                  'No message is parked, so there is nothing to replay.',
                  'لا توجد رسائل متوقفة، فلا حاجة إلى أي إجراء.',
                )}
              </Empty>
            </Section>
          );
        }}
      </Loaded>
    </Page>
  );
}
