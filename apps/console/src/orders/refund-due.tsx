import { Group, Text } from '@mantine/core';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { Amount, Notice } from '../parts/text';
import { useMay } from '../session/me';
import { t } from '../words/language';
import { refundStep } from './refund-steps';
import type { OrderProps } from './shown-order';

export function RefundDue({ order, path }: OrderProps) {
  const mayRecord = useMay()('payments.record');
  const owed = useRead('GET /v1/stores/{store}/orders/{id}/payments', { path }).data?.refund_due;
  if (!owed) return null;
  return (
    <Notice tone="bad">
      <Group justify="space-between" gap="xs">
        <Text fw={600}>
          {t('Owed to the customer', 'مستحق للعميل')}: <Amount of={owed} />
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
