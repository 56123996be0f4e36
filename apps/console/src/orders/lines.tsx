import { Group, Stack } from '@mantine/core';
import type { Money, Order } from '@sanad/contracts';
import { Section } from '../parts/layout';
import { balancePage } from '../parts/links';
import { Empty } from '../parts/loaded';
import { InPages } from '../parts/paged';
import { Rows } from '../parts/rows';
import { Amount, Count, Ltr, Theirs, To } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { nameOf } from './units';

export function Lines({ order }: { order: Order }) {
  const { path } = useStore();
  const { lines, subtotal, discounts, shipping_cost, cod_fee, tax, total, branch_id } = order;
  const sums: [string, Money | null][] = [
    [t('Goods', 'المنتجات'), subtotal],
    ...discounts.map(({ amount }): [string, Money] => [t('Discount', 'الخصم'), amount]),
    [t('Shipping', 'الشحن'), shipping_cost],
    [t('Cash on delivery fee', 'رسوم الدفع عند الاستلام'), cod_fee],
    [t('VAT', 'ضريبة القيمة المضافة'), tax],
  ];
  return (
    <Section title={t('Lines', 'البنود')}>
      {lines.length === 0 ? (
        <Empty>
          {t(
            'Its lines are being read from Salla. They will appear here.',
            'تجري قراءة بنوده من سلة، وستظهر هنا.',
          )}
        </Empty>
      ) : (
        <InPages rows={lines}>
          {(rows) => (
            <Rows
              rows={rows}
              columns={[
                [
                  t('Item', 'الصنف'),
                  ({ id, item }) => {
                    const name = <Theirs>{nameOf(order, id)}</Theirs>;
                    return item && branch_id ? (
                      <To href={balancePage(path, item, branch_id)}>{name}</To>
                    ) : (
                      name
                    );
                  },
                ],
                [t('SKU', 'الرمز'), ({ sku }) => <Ltr>{sku}</Ltr>],
                [t('Quantity', 'الكمية'), ({ quantity }) => <Count>{quantity}</Count>, 'figure'],
                [t('Price', 'السعر'), ({ unit_price }) => <Amount of={unit_price} />, 'figure'],
                [t('Total', 'الإجمالي'), (line) => <Amount of={line.total} />, 'figure'],
              ]}
            />
          )}
        </InPages>
      )}
      <Stack gap={2} ms="auto" w={{ base: '100%', md: 280 }} px={{ md: 'xs' }}>
        {sums.map(
          ([label, amount], at) =>
            amount &&
            Number(amount.amount) !== 0 && (
              <Group key={at} justify="space-between" c="dimmed">
                {label} <Amount of={amount} />
              </Group>
            ),
        )}
        <Group justify="space-between" fw={600}>
          {t('Total', 'الإجمالي')} <Amount of={total} />
        </Group>
      </Stack>
    </Section>
  );
}
