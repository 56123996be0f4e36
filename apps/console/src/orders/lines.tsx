import { Group, Stack } from '@mantine/core';
import type { Money } from '@sanad/contracts/api';
import { Section } from '../parts/layout';
import { balancePage } from '../parts/links';
import { Empty } from '../parts/loaded';
import { RowsInPages } from '../parts/paged';
import { Amount, Count, Ltr, Tag, TextLink, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { minorOf, moneyLike, sumOf } from './amounts';
import type { ShownOrder } from './shown-order';
import { nameOf } from './units';

/** Salla's subtotal may or may not include an order's priced options. This is their price where it does not. */
function optionsBeyondSubtotal({
  options,
  subtotal,
  discounts,
  shipping_cost,
  cod_fee,
  tax,
  total,
}: ShownOrder): Money | null {
  if (!options || !subtotal || !total) return null;
  const charges = sumOf([subtotal, shipping_cost, cod_fee, tax]);
  if (charges - sumOf(discounts.map(({ amount }) => amount)) >= minorOf(total)) return null;
  return moneyLike(
    total,
    options.reduce((sum, { unit_price, quantity }) => sum + minorOf(unit_price) * (quantity ?? 1), 0),
  );
}

export function Lines({ order }: { order: ShownOrder }) {
  const { page } = useStore();
  const { lines, subtotal, discounts, shipping_cost, cod_fee, tax, total, branch_id } = order;
  // An option's id may be the same as a line's.
  const options = (order.options ?? []).map((option) => ({ ...option, id: `option ${option.id}` }));
  const sums: [string, Money | null][] = [
    [order.options ? t('Subtotal', 'المجموع الفرعي') : t('Goods', 'المنتجات'), subtotal],
    [t('Order options', 'خيارات الطلب'), optionsBeyondSubtotal(order)],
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
        <RowsInPages
          rows={[...lines, ...options]}
          columns={[
            [
              t('Item', 'الصنف'),
              (line) => {
                const { id, item } = line;
                if (options.includes(line))
                  return (
                    <>
                      <UserText>{line.name}</UserText>{' '}
                      <Tag tone="plain">{t('Order option', 'خيار للطلب')}</Tag>
                    </>
                  );
                const name = <UserText>{nameOf(order, id)}</UserText>;
                return item && branch_id ? (
                  <TextLink href={balancePage(page, item, branch_id)}>{name}</TextLink>
                ) : (
                  name
                );
              },
            ],
            [t('SKU', 'الرمز'), ({ sku }) => <Ltr>{sku}</Ltr>],
            [
              t('Quantity', 'الكمية'),
              ({ quantity, fractional_quantity }) =>
                fractional_quantity ? <Ltr>{fractional_quantity}</Ltr> : <Count>{quantity}</Count>,
              'figure',
            ],
            [t('Price', 'السعر'), ({ unit_price }) => <Amount of={unit_price} />, 'figure'],
            [t('Total', 'الإجمالي'), (line) => <Amount of={line.total} />, 'figure'],
          ]}
        />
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
