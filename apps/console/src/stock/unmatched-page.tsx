import { useDebouncedValue } from '@mantine/hooks';
import type { OrderStockView } from '@sanad/contracts/api';
import { useState } from 'react';
import { useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { ChoiceField, TextField } from '../parts/fields';
import { Entry, Hint, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Loaded } from '../parts/loaded';
import { Paged } from '../parts/paged';
import type { Step } from '../parts/step';
import { Count, Ltr, Tag, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term } from '../words/terms';
import { StockFrame } from './stock-frame';

type Unmatched = OrderStockView['lines'][number] & { order_id: string };

/** The catalog may be any size, so it is searched and not listed. */
function ItemField({ like }: { like: string }) {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), 300);
  const read = useRead(
    'GET /v1/stores/{store}/stock',
    { path: useStore().path, query: { search, limit: 50 } },
    false,
  );
  return (
    <>
      <TextField
        name="search"
        type="search"
        label={t('Search the items', 'ابحث في الأصناف')}
        placeholder={like}
        maxLength={64}
        optional
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <Loaded read={read}>
        {({ data }) => {
          const labels = new Map(
            data.map(({ item, name, sku }) => [item, [name ?? item, sku].filter(Boolean).join(' · ')]),
          );
          return (
            <ChoiceField
              name="item"
              label={t('Item', 'الصنف')}
              choices={[...labels].map(([value, label]) => ({ value, label }))}
            />
          );
        }}
      </Loaded>
    </>
  );
}

export default function UnmatchedPage() {
  const { path, branches } = useStore();
  const mapping = ({ order_id, id, unmatched, location, sku }: Unmatched): Step => ({
    says: t(
      'Its units are booked against what you choose. An item is remembered for other lines with this SKU and name.',
      'ستُقيَّد وحداته على ما تختاره. ويُحفظ الصنف لكل بند له الرمز والاسم نفسهما.',
    ),
    body: (
      <>
        {unmatched !== 'location_unknown' && <ItemField like={sku ?? ''} />}
        {!location && <ChoiceField name="location" label={t('Branch', 'الفرع')} choices={branches} />}
      </>
    ),
    send: (form, write) =>
      write('PUT /v1/stores/{store}/stock/orders/{id}/lines/{line}', {
        path: { ...path, id: order_id, line: id },
        body: { item: form.text('item'), location: form.text('location') },
      }),
  });
  const unmatchedIn = ({ order_id, lines }: OrderStockView): Unmatched[] =>
    lines.flatMap((line) => (line.unmatched ? { ...line, order_id } : []));
  return (
    <StockFrame>
      <Section
        title={t('Unmatched lines', 'بنود غير مربوطة')}
        about={t(
          'These move no stock until somebody says what they are.',
          'لا تحرّك هذه البنود المخزون حتى يحدّد موظف ما هي.',
        )}
      >
        <Paged
          route="GET /v1/stores/{store}/stock/unmatched"
          path={path}
          empty={t(
            'Every line matches an item and a branch. There is nothing to map.',
            'كل البنود مربوطة بصنف وفرع، فلا حاجة إلى أي ربط.',
          )}
        >
          {(orders) => (
            <ul className="entries">
              {orders.flatMap(unmatchedIn).map((line) => (
                <Entry
                  key={`${line.order_id} ${line.id}`}
                  actions={
                    <Action
                      main
                      label={t('Map the line', 'اربط البند')}
                      needs="stock.manage"
                      step={mapping(line)}
                    />
                  }
                >
                  <div>
                    <UserText>{line.name}</UserText> × <Count>{line.wanted}</Count>{' '}
                    {line.unmatched && <Tag tone="warn">{term(line.unmatched)}</Tag>}
                  </div>
                  <Hint>
                    {t('Order', 'الطلب')} <OrderLink id={line.order_id} />{' '}
                    {line.sku && (
                      <>
                        · <Ltr>{line.sku}</Ltr>
                      </>
                    )}
                  </Hint>
                </Entry>
              ))}
            </ul>
          )}
        </Paged>
      </Section>
    </StockFrame>
  );
}
