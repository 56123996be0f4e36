import type { Destination, OrderView } from '@sanad/contracts/api';
import { useLocation } from 'wouter';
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
import { RANKED_BY, RankedBranches } from './ranked-branches';

export default function MovePage() {
  const { store, page, branchName, branches } = useStore();
  const [, go] = useLocation();
  const path = { store: store.id, id: usePathParam('id') };
  const order = useRead('GET /v1/stores/{store}/orders/{id}', { path }).data;
  const read = useRead('GET /v1/stores/{store}/orders/{id}/destinations', {
    path,
    query: useFilters('source'),
  });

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
      const body = {
        reason: form.required('reason'),
        source,
        destination: branch,
        items: covers === needed ? undefined : items,
        expected_version: seen.version,
      };
      const { id } = await write('POST /v1/stores/{store}/orders/{id}/relocations', { path, body });
      go(`${page}/relocations/${id}`);
    },
  });
  return (
    <Page
      title={t('Move order', 'نقل الطلب')}
      id={order && (order.reference ?? order.id)}
      back={[`${page}/orders/${encodeURIComponent(path.id)}`, t('The order', 'الطلب')]}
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
