import { Stack, Text } from '@mantine/core';
import { type CancelOrder, type HandlingView, salesChannelOf } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Refusal } from '../api/client';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { ButtonLink, Hint, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import { postWithReason } from '../parts/post-with-reason';
import { RefusalReason } from '../parts/refusal-reason';
import type { Write } from '../parts/step';
import { Notice } from '../parts/text';
import { useMay } from '../session/me';
import { language, t } from '../words/language';
import { type Command, declaredForm, formsFor } from './command-forms';
import { OverrideField } from './order-fields';
import { refundStep } from './refund-steps';
import type { OrderPath, OrderProps } from './shown-order';

type CommandsProps = OrderProps & { holds: HandlingView['holds'] };

const Offer = ({ does, children }: { does: string; children: ReactNode }) => (
  <Stack component="li" gap={4} align="flex-start">
    {children}
    <Text size="xs" c="dimmed">
      {does}
    </Text>
  </Stack>
);

function CommandOffer({
  order,
  path,
  holds,
  version,
  rule,
}: CommandsProps & { version: number; rule: Command }) {
  const form = formsFor(order, holds, rule.overridable)[rule.command] ?? declaredForm(rule.fields, language);
  const { does = rule.description[language], fields, terms, isDangerous } = form;
  const mayRecord = useMay()('payments.record');
  // The route is known only at run time. It is typed as a cancel, which has every field that commands share.
  const route = `POST /v1/stores/{store}/orders/{id}/${rule.route as 'cancel'}` as const;
  const step = postWithReason(route, path, does, {
    isDangerous,
    fields: (
      <>
        {fields}
        {rule.overridable && (
          <>
            <Notice tone="warn">
              {t(
                'A rule forbids this, and your role may pass it.',
                'تمنع إحدى القواعد هذا، ودورك يسمح بتجاوزها.',
              )}
              <RefusalReason {...rule.refusal} detail={rule.why_not} />
            </Notice>
            <OverrideField />
          </>
        )}
      </>
    ),
    terms: (values) => ({
      expected_version: version,
      override: values.text('override') as CancelOrder['override'],
      ...terms?.(values),
    }),
  });
  return (
    <Offer does={does}>
      <Action
        label={rule.label[language]}
        needs={rule.permission}
        step={rule.command === 'refund' ? () => refundStep({ order, path }, { version, mayRecord }) : step}
      />
    </Offer>
  );
}

const RESUMING = t(
  'Tries again the step of its placement that stopped.',
  'يعيد محاولة الخطوة التي توقف عندها تأكيد الطلب.',
);
const REFRESHING = t(
  "Reads it from Salla now. It changes only Sanad's copy.",
  'يقرأ الطلب من سلة الآن، ولا يغيّر إلا نسخة سند.',
);

async function refresh(write: Write, path: OrderPath): Promise<void> {
  const { outcome, cause } = await write('POST /v1/stores/{store}/orders/{id}/refresh', { path });
  if (outcome === 'missing' || outcome === 'unreadable')
    throw new Refusal(409, outcome, cause ?? 'Salla has no such order');
}

/** Only what the order's rules and the person's role allow now. */
export function Commands({ order, path, holds }: CommandsProps) {
  const may = useMay();
  const isSallaOrder = salesChannelOf(order).ownsOrder;
  const read = useRead('GET /v1/stores/{store}/orders/{id}/commands', { path });
  const placement = useRead(
    'GET /v1/stores/{store}/orders/{id}/placement',
    isSallaOrder ? null : { path },
  ).data;
  const others = [
    may('orders.hold') && placement?.next_actions.includes('resume') && (
      <Offer key="resume" does={RESUMING}>
        <Action
          label={t('Resume', 'استأنف')}
          needs="orders.hold"
          step={postWithReason('POST /v1/stores/{store}/orders/{id}/resume', path, RESUMING)}
        />
      </Offer>
    ),
    may('relocations.move') && isSallaOrder && order.activity === 'open' && !order.milestones.shipped && (
      <Offer
        key="move"
        does={t(
          'Ranks the branches that could ship it instead.',
          'يرتّب الفروع التي يمكنها شحنه بدلًا من فرعه.',
        )}
      >
        <ButtonLink href={`/stores/${path.store}/orders/${path.id}/move`}>
          {t('Move to another branch', 'انقله إلى فرع آخر')}
        </ButtonLink>
      </Offer>
    ),
    may('salla.refresh') && isSallaOrder && (
      <Offer key="refresh" does={REFRESHING}>
        <Action
          label={t('Read from Salla', 'اقرأه من سلة')}
          needs="salla.refresh"
          step={{ says: REFRESHING, send: (_form, write) => refresh(write, path) }}
        />
      </Offer>
    ),
  ].filter(Boolean);

  return (
    <Section title={t('What you can do now', 'ما يمكنك فعله الآن')}>
      <Loaded read={read}>
        {({ version, commands }) => {
          const offered = commands.filter(
            ({ allowed, overridable, permission }) =>
              allowed || (overridable && may(permission) && may('orders.override')),
          );
          if (offered.length + others.length === 0)
            return (
              <Hint>
                {t(
                  "Your role allows no command on this order now. If one is needed, ask the store's admin.",
                  'لا يسمح دورك بأي إجراء على هذا الطلب الآن. إن لزم إجراء فراجع مدير المتجر.',
                )}
              </Hint>
            );
          return (
            <Stack component="ul" gap="sm" m={0} p={0}>
              {offered.map((rule) => (
                <CommandOffer
                  key={rule.command}
                  order={order}
                  path={path}
                  holds={holds}
                  version={version}
                  rule={rule}
                />
              ))}
              {others}
            </Stack>
          );
        }}
      </Loaded>
    </Section>
  );
}
