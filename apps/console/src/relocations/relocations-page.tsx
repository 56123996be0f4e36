import { ChoiceFilter, ClearFilters, Filters } from '../parts/filters';
import { Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { PagedRows } from '../parts/paged';
import { TextLink, UserText, When } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';
import { Outcome, RELOCATION_STATES, RelocationState } from './relocation-state';

export default function RelocationsPage() {
  const { path, page, branchName } = useStore();
  return (
    <Page
      title={t('Relocations', 'النقل بين الفروع')}
      about={t(
        'To move an order to another branch, start from its own page.',
        'لنقل طلب إلى فرع آخر، ابدأ من صفحة الطلب.',
      )}
      actions={<ClearFilters />}
    >
      <Section>
        <Filters>
          <ChoiceFilter name="state" label={t('State', 'الحالة')} choices={choicesOf(RELOCATION_STATES)} />
        </Filters>
        <PagedRows
          route="GET /v1/stores/{store}/relocations"
          path={path}
          filters={['state']}
          empty={t(
            'There is none to show. Clear the filter, or open an order and move it.',
            'لا يوجد ما يُعرض. امسح عامل التصفية، أو افتح طلبًا وانقله.',
          )}
          columns={[
            [
              t('Asked for', 'وقت الطلب'),
              ({ id, created_at }) => (
                <TextLink href={`${page}/relocations/${id}`}>
                  <When at={created_at} />
                </TextLink>
              ),
            ],
            [t('Order', 'الطلب'), ({ order_id }) => <OrderLink id={order_id} />],
            [t('From', 'من'), ({ source }) => <UserText>{branchName(source)}</UserText>],
            [t('To', 'إلى'), ({ destination }) => <UserText>{branchName(destination)}</UserText>],
            [t('State', 'الحالة'), (item) => <RelocationState of={item} />],
            [t('Outcome', 'النتيجة'), ({ moved }) => <Outcome moved={moved} />],
          ]}
        />
      </Section>
    </Page>
  );
}
