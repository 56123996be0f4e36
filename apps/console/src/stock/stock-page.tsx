import { ChoiceFilter, ClearFilters, Filters, SearchFilter, useFilters } from '../parts/filters';
import { Section } from '../parts/layout';
import { balancePage } from '../parts/links';
import { PagedRows } from '../parts/paged';
import { Count, Ltr, Tag, TextLink, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { AvailableNotes } from './available-notes';
import { Quantity, StockFrame } from './stock-frame';

export default function StockPage() {
  const { path, page, branches, branchName } = useStore();
  const { only } = useFilters('only');
  return (
    <StockFrame actions={<ClearFilters />}>
      <Section>
        <Filters>
          <SearchFilter name="search" label={t('Name, SKU or item id', 'الاسم أو الرمز أو معرّف الصنف')} />
          <ChoiceFilter name="location" label={t('Branch', 'الفرع')} choices={branches} />
          <ChoiceFilter
            name="only"
            label={t('Show', 'العرض')}
            choices={[{ value: 'differences', label: t('Short, or unlike Salla', 'الناقص أو المخالف لسلة') }]}
          />
        </Filters>
      </Section>
      <Section>
        <PagedRows
          route={only ? 'GET /v1/stores/{store}/stock/differences' : 'GET /v1/stores/{store}/stock'}
          path={path}
          filters={['search', 'location']}
          empty={t(
            "No balance matches. Clear a filter; or, in a new store, wait for Salla's quantities to be read.",
            'لا يوجد رصيد مطابق. امسح أحد عوامل التصفية، وإن كان المتجر جديدًا فانتظر قراءة كمياته من سلة.',
          )}
          columns={[
            [
              t('Item', 'الصنف'),
              ({ item, location, name }) => (
                <TextLink href={balancePage(page, item, location)}>
                  <UserText>{name ?? item}</UserText>
                </TextLink>
              ),
            ],
            [t('SKU', 'الرمز'), ({ sku }) => <Ltr>{sku}</Ltr>],
            [t('Branch', 'الفرع'), ({ location }) => <UserText>{branchName(location)}</UserText>],
            [t('On hand', 'الموجود'), ({ on_hand }) => <Quantity>{on_hand}</Quantity>, 'figure'],
            [t('Reserved', 'المحجوز'), ({ reserved }) => <Count>{reserved}</Count>, 'figure'],
            [
              t('Available', 'المتاح'),
              (level) =>
                level.short > 0 ? (
                  <Tag tone="bad">
                    {t('Short by', 'ينقص')} <Count>{level.short}</Count>
                  </Tag>
                ) : (
                  <>
                    <Quantity>{level.available}</Quantity>
                    <AvailableNotes of={level} />
                  </>
                ),
              'figure',
            ],
            [
              t('In Salla', 'في سلة'),
              ({ salla }) =>
                typeof salla?.quantity_as_sent === 'string' ? (
                  <Tag tone="warn">
                    <Ltr>{salla.quantity_as_sent || '?'}</Ltr>
                  </Tag>
                ) : salla?.difference ? (
                  <Tag tone="warn">
                    <Count>{salla.quantity}</Count>
                  </Tag>
                ) : (
                  <Count>{salla?.quantity ?? null}</Count>
                ),
              'figure',
            ],
          ]}
        />
      </Section>
    </StockFrame>
  );
}
