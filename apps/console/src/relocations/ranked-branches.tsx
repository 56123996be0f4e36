import { Group, Text } from '@mantine/core';
import type { Destination, Reply } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Entry } from '../parts/layout';
import { Empty } from '../parts/loaded';
import { InPages } from '../parts/paged';
import { Tag, UserText } from '../parts/text';
import { t } from '../words/language';

type Ranking = Reply<'GET /v1/stores/{store}/orders/{id}/destinations'>;

const WHY_BARRED: Record<NonNullable<Destination['barred_by']>, string> = {
  outside_salla: t('It is not a branch in Salla', 'ليس فرعًا في سلة'),
  inactive: t('It is not active', 'غير نشط'),
  excluded: t("The store's policy excludes it", 'تستثنيه سياسة المتجر'),
  holds_no_stock: t('It holds no stock', 'لا يحتفظ بمخزون'),
  does_not_ship: t('It does not ship', 'لا يشحن'),
  takes_no_cod: t('It takes no cash on delivery', 'لا يقبل الدفع عند الاستلام'),
};

function Reasons({
  of: { barred_by, covers, needed, branches_needed, same_city, priority },
}: {
  of: Destination;
}) {
  return (
    <Group gap={6}>
      {barred_by && <Tag tone="bad">{WHY_BARRED[barred_by]}</Tag>}
      {covers === needed ? (
        <Tag tone="good">{t('Has every unit', 'لديه كل الوحدات')}</Tag>
      ) : (
        <Tag tone="warn">{t(`Has ${covers} of ${needed} units`, `لديه ${covers} من ${needed}`)}</Tag>
      )}
      {covers > 0 && branches_needed === null && (
        <Tag tone="warn">{t('No branch has the rest', 'لا يتوفر الباقي في أي فرع')}</Tag>
      )}
      {covers > 0 && branches_needed !== null && branches_needed > 1 && (
        <Tag tone="warn">
          {t(`Splits it over ${branches_needed} branches`, `يوزّع الطلب على فروع عددها ${branches_needed}`)}
        </Tag>
      )}
      {same_city && <Tag tone="good">{t("In the customer's city", 'في مدينة العميل')}</Tag>}
      {priority !== null && (
        <Tag tone="plain">{t(`The store's choice ${priority}`, `خيار المتجر رقم ${priority}`)}</Tag>
      )}
    </Group>
  );
}

export function RankedBranches({
  of: { destinations },
  action,
}: {
  of: Ranking;
  action?: (to: Destination, isBest: boolean) => ReactNode;
}) {
  if (destinations.length === 0)
    return (
      <Empty>
        {t('The store has no other branch. Add one in Salla.', 'ليس للمتجر فرع آخر. أضف فرعًا في سلة.')}
      </Empty>
    );
  return (
    <InPages rows={destinations}>
      {(rows) => (
        <ol className="entries">
          {rows.map((row) => (
            <Entry key={row.branch} actions={row.eligible && action?.(row, row === destinations[0])}>
              <Text size="sm" fw={600}>
                {destinations.indexOf(row) + 1}. <UserText>{row.name ?? row.branch}</UserText>
              </Text>
              <Reasons of={row} />
            </Entry>
          ))}
        </ol>
      )}
    </InPages>
  );
}

export const RANKED_BY = t(
  "Best first: by stock, then fewest splits, the customer's city and the store's priorities.",
  'الأفضل أولًا: حسب المخزون، ثم أقل تجزئة، ثم مدينة العميل، ثم أولويات المتجر.',
);
