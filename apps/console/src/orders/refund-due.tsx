import { Group, Text } from '@mantine/core';
import type { Money } from '@sanad/contracts';
import type { Discrepancy } from '@sanad/extracts';
import { Action } from '../parts/dialog';
import { Amount, Notice } from '../parts/text';
import { useMay } from '../session/me';
import { t } from '../words/language';
import { refundStep } from './refund-steps';
import type { OfOrder } from './shown-order';

/** A discrepancy has no field for an amount. The detail of a `refund_due` starts with it. */
function amountOwed({ detail }: Discrepancy): Money | undefined {
  const [, currency, amount] = /^([A-Z]{3}) (\d+(?:\.\d+)?) /.exec(detail) ?? [];
  return currency && amount ? { amount, currency } : undefined;
}

export function RefundDue({ order, path, discrepancies }: OfOrder & { discrepancies: Discrepancy[] }) {
  const mayRecord = useMay()('payments.record');
  const due = discrepancies.find(({ kind }) => kind === 'refund_due');
  if (!due) return null;
  const owed = amountOwed(due);
  return (
    <Notice tone="bad">
      <Group justify="space-between" gap="xs">
        <Text fw={600}>
          {t('Owed to the customer', 'مستحق للعميل')}
          {owed && (
            <>
              : <Amount of={owed} />
            </>
          )}
        </Text>
        <Action
          main
          label={t('Refund what is owed', 'ردّ المبلغ المستحق')}
          needs="refunds.ask"
          step={() => refundStep({ order, path }, { version: order.version, mayRecord, owed })}
        />
      </Group>
    </Notice>
  );
}
