import { Divider, Group, Stack, Text } from '@mantine/core';
import { useRead } from '../api/use-read';
import { type Fact, Facts, Page, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { Sentence, State, Tag, UserText, When } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { termOrItself } from '../words/terms';
import { Commands } from './commands';
import { Customer } from './customer';
import { FIVE_STATES, STATE_NAMES } from './five-states';
import { Lines } from './lines';
import { Parcels } from './parcels';
import { Payments } from './payments';
import { RefundDue } from './refund-due';
import { Requests } from './requests';
import { Returns } from './returns';
import type { OrderProps } from './shown-order';
import { NextSteps, OrderTimeline } from './order-timeline';

function Body({ order, path }: OrderProps) {
  const { branchName } = useStore();
  const explanation = useRead('GET /v1/stores/{store}/orders/{id}/explanation', { path });
  const handling = useRead('GET /v1/stores/{store}/orders/{id}/handling', { path }).data;
  const isInDoubt =
    explanation.data?.discrepancies.some(({ kind }) => kind === 'request_outcome_unknown') ?? false;
  return (
    <>
      <Section>
        <Loaded read={explanation}>
          {({ summary }) => (
            <Text size="lg" aria-live="polite">
              <Sentence>{summary}</Sentence>
            </Text>
          )}
        </Loaded>
        <RefundDue order={order} path={path} />
        <Divider />
        <Facts
          of={[
            ...STATE_NAMES.map((name): Fact => [FIVE_STATES[name][0], <State is={order.states[name]} />]),
            [t('Branch', 'الفرع'), <UserText>{branchName(order.branch_id)}</UserText>],
            [t('Placed', 'تاريخ الطلب'), <When at={order.placed_at} />],
          ]}
        />
        {order.flags.length > 0 && (
          <Group gap="xs">
            {order.flags.map((flag) => (
              <Tag key={flag} tone="warn">
                {termOrItself(flag)}
              </Tag>
            ))}
          </Group>
        )}
      </Section>
      {explanation.data && <NextSteps of={explanation.data} />}
      <div className="columns">
        <Stack className="beside">
          <Commands order={order} path={path} holds={handling?.holds ?? []} />
          <Customer order={order} />
        </Stack>
        <Stack>
          <Lines order={order} />
          <Returns order={order} path={path} />
          <Payments order={order} path={path} />
          {handling && <Requests order={order} path={path} handling={handling} isInDoubt={isInDoubt} />}
          <Parcels order={order} handling={handling} />
          {explanation.data && <OrderTimeline of={explanation.data} />}
        </Stack>
      </div>
    </>
  );
}

export default function OrderPage() {
  const { store, page } = useStore();
  const path = { store: store.id, id: usePathParam('id') };
  const read = useRead('GET /v1/stores/{store}/orders/{id}', { path });
  return (
    <Page
      title={t('Order', 'الطلب')}
      id={read.data && (read.data.reference ?? read.data.id)}
      back={[`${page}/orders`, t('Orders', 'الطلبات')]}
      beside={read.data && <State is={read.data.status} />}
    >
      <Loaded read={read}>{(order) => <Body order={order} path={path} />}</Loaded>
    </Page>
  );
}
