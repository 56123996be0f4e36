import { Group, Text } from '@mantine/core';
import type { Discrepancy } from '@sanad/contracts/api';
import { type ReactNode, use } from 'react';
import { useLocation } from 'wouter';
import { Action } from '../parts/dialog';
import { ButtonLink, Entry, Hint } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { postWithReason } from '../parts/post-with-reason';
import { Count, Ltr, Sentence, State, Tag, TextLink, UserText, When } from '../parts/text';
import { Me, type Permission, useMay } from '../session/me';
import { t } from '../words/language';
import { placeOf } from './place';

export interface DiscrepancyRoutes {
  base: '/v1/discrepancies' | '/v1/stores/{store}/discrepancies';
  path: { store: string };
}

/** A store's key sees that store's discrepancies. The operator sees every store's, and those that belong to none. */
export function useDiscrepancyRoutes(): DiscrepancyRoutes {
  const store = use(Me)?.store ?? '';
  return { base: store ? '/v1/stores/{store}/discrepancies' : '/v1/discrepancies', path: { store } };
}

/** These kinds' fixes send goods. Only the order's page offers them, since only it knows if anything else is in doubt. */
const SENDS_GOODS = ['warehouse_backlog', 'warehouse_overdue', 'may_have_shipped', 'order_on_hold'];

/** The permission that applying its fix takes. Null if the fix is not offered here. */
export function permissionToFix({ kind, proposed_fix }: Discrepancy, isOnItsPage = false): Permission | null {
  // Either side of a stock difference may be right, and its page offers both ways.
  const isElsewhere = kind === 'stock_difference' || (SENDS_GOODS.includes(kind) && !isOnItsPage);
  return proposed_fix.mode === 'by_hand' || isElsewhere ? null : proposed_fix.permission;
}

export const ACCEPTING = t(
  'Nothing is corrected. It leaves this list, and comes back if its facts change.',
  'لن يُصحَّح شيء. سيخرج من هذه القائمة، ويعود إليها إن تغيّرت وقائعه.',
);

export function DiscrepancyActions({ of: item }: { of: Discrepancy }) {
  const { base, path: scope } = useDiscrepancyRoutes();
  const path = { ...scope, id: item.id };
  const may = useMay();
  const [here] = useLocation();
  const place = placeOf(item, may('operate'));
  const isOpen = item.state === 'open';
  const needed = permissionToFix(item, place?.[0] === here);
  const terms = { expected_version: item.version };
  const canFix = isOpen && needed !== null && may(needed);
  return (
    <>
      {canFix && (
        <Action
          main
          label={t('Apply the fix', 'طبّق الحل')}
          needs="discrepancies.work"
          step={{
            says: <Sentence>{item.proposed_fix.description}</Sentence>,
            body: (
              <Hint>
                {t(
                  'Sanad checks the facts again first. It leaves the list once both sides agree.',
                  'يتحقق سند من الوقائع أولًا. وسيخرج من القائمة عندما يتفق الطرفان.',
                )}
              </Hint>
            ),
            send: (_form, write) => write(`POST ${base}/{id}/fix`, { path, body: terms }),
          }}
        />
      )}
      {place && place[0] !== here && (
        <ButtonLink href={place[0]} main={!canFix}>
          {place[1]}
        </ButtonLink>
      )}
      {isOpen && (
        <Action
          label={t('Accept as it is', 'اقبله كما هو')}
          needs="discrepancies.accept"
          step={postWithReason(`POST ${base}/{id}/accept`, path, ACCEPTING, { terms: () => terms })}
        />
      )}
    </>
  );
}

interface DiscrepancyEntryProps {
  of: Discrepancy;
  /** How many discrepancies share its cause, when it stands for them all. */
  count?: number;
  actions?: ReactNode;
  children?: ReactNode;
}

export function DiscrepancyEntry({
  of: item,
  count = 1,
  actions = <DiscrepancyActions of={item} />,
  children,
}: DiscrepancyEntryProps) {
  const isOperator = useMay()('operate');
  return (
    <Entry>
      <Group gap="xs" wrap="nowrap" align="baseline">
        <State is={item.severity} />
        <TextLink href={`/discrepancies/${count > 1 ? `causes/${item.cause}` : item.id}`}>
          <Sentence>{item.title}</Sentence>
        </TextLink>
        {count > 1 && (
          <Tag tone="plain">
            <Count>{count}</Count>
          </Tag>
        )}
      </Group>
      {children}
      <Text size="xs" c="dimmed">
        {count === 1 && item.store_id && isOperator && (
          <>
            {t('Store', 'المتجر')} <Ltr>{item.store_id}</Ltr>
            {' · '}
          </>
        )}
        {count === 1 && item.order_id && (
          <>
            {t('Order', 'الطلب')} <OrderLink id={item.order_id} storeId={item.store_id} />
            {' · '}
          </>
        )}
        {count > 1 ? t('The oldest opened', 'فُتح أقدمها') : t('Opened', 'فُتح')}{' '}
        <When at={item.opened_at} ago />
        {count === 1 && item.assignee && (
          <>
            {' · '}
            {t('With', 'مُسند إلى')} <UserText>{item.assignee}</UserText>
          </>
        )}
      </Text>
      <Group gap="xs" mt={6}>
        {actions}
      </Group>
    </Entry>
  );
}

export const Advice = ({ on }: { on: Discrepancy }) => (
  <Text size="sm">
    <Sentence>{on.proposed_fix.description}</Sentence>
  </Text>
);
