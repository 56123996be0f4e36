import type { Destination, OrderView, RelocationView } from '@sanad/orders';
import { useLocation } from 'wouter';
import { withQuery } from '../api/client';
import { useRead } from '../api/use-read';
import { Units } from '../orders/units';
import { Action } from '../parts/dialog';
import { ReasonField } from '../parts/fields';
import { ChoiceFilter, Filters, useFilters } from '../parts/filters';
import { Facts, Page, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import type { Step } from '../parts/step';
import { UserText } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { RANKED_BY, RankedBranches, type Ranking } from './ranked-branches';

export default function MovePage() {
  const { path: store, branchName, branches } = useStore();
  const [, go] = useLocation();
  const path = `${store}/orders/${usePathParam('id')}`;
  const order = useRead<OrderView>(path).data;
  const read = useRead<Ranking>(withQuery(`${path}/destinations`, useFilters('source')));

  const moving = (seen: OrderView, source: string, { branch, items, covers, needed }: Destination): Step => ({
    says: t(
      'Sanad checks the order and the stock again, asks Salla once, and reads back where it is.',
      'يتحقق سند من الطلب والمخزون، ثم يرسل النقل إلى سلة مرة واحدة، ويقرأ النتيجة منها.',
    ),
    body: (
      <>
        <Facts
          of={[
            [t('From', 'من'), <UserText>{branchName(source)}</UserText>],
            [t('To', 'إلى'), <UserText>{branchName(branch)}</UserText>],
            [t('Units', 'الوحدات'), <Units order={seen} of={items} />],
          ]}
        />
        <ReasonField />
      </>
    ),
    send: async (form, write) => {
      const terms = {
        source,
        destination: branch,
        items: covers === needed ? undefined : items,
        expected_version: seen.version,
      };
      const { id } = await write<RelocationView>(`${path}/relocations`, {
        ...terms,
        reason: form.text('reason'),
      });
      go(`${store}/relocations/${id}`);
    },
  });
  return (
    <Page
      title={t('Move order', 'نقل الطلب')}
      id={order && (order.reference ?? order.id)}
      back={[path, t('The order', 'الطلب')]}
    >
      <Section title={t('Where it could go', 'الفروع الممكنة')} about={RANKED_BY}>
        {order && (order.branch_id === null || order.allocation !== null) && (
          <Filters>
            <ChoiceFilter
              name="source"
              label={t('The branch that it leaves', 'الفرع المنقول منه')}
              choices={branches}
              blank={t('Choose…', 'اختر…')}
            />
          </Filters>
        )}
        <Loaded read={read}>
          {(ranking) => (
            <RankedBranches
              of={ranking}
              action={(to, isBest) =>
                order && (
                  <Action
                    main={isBest}
                    label={t('Move it here', 'انقله إلى هنا')}
                    needs="relocations.move"
                    step={moving(order, ranking.source, to)}
                  />
                )
              }
            />
          )}
        </Loaded>
      </Section>
    </Page>
  );
}
