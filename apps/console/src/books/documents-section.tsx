import { Text } from '@mantine/core';
import type { AccountingDocument, Money } from '@sanad/contracts/api';
import { ChoiceFilter, Filters } from '../parts/filters';
import { Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { PagedRows } from '../parts/paged';
import { Amount, Ltr } from '../parts/text';
import { useStore } from '../session/store';
import { formatDay } from '../words/format';
import { t } from '../words/language';
import { DOCUMENT_WORDS, REASON_WORDS } from './books-words';
import type { BooksPeriod } from './period';

function DocumentDay({ of: { date, original_date, is_date_estimated } }: { of: AccountingDocument }) {
  const notes = [
    date !== original_date &&
      t(`It happened on ${formatDay(original_date)}`, `وقع في ${formatDay(original_date)}`),
    is_date_estimated && t('Estimated', 'تاريخ تقديري'),
  ].filter((note) => note !== false);
  return (
    <>
      <span className="unbroken">{formatDay(date)}</span>
      {notes.map((note) => (
        <Text key={note} size="xs" c="dimmed">
          {note}
        </Text>
      ))}
    </>
  );
}

/** A credit note lowers the figures. */
const signed = ({ type }: AccountingDocument, money: Money): Money =>
  type === 'invoice' || Number(money.amount) === 0
    ? money
    : { ...money, amount: `-${money.amount}`.replace('--', '') };

export function DocumentsSection({ days }: Pick<BooksPeriod, 'days'>) {
  const { path } = useStore();
  return (
    <Section title={t('Invoices and credit notes', 'الفواتير والإشعارات الدائنة')}>
      <Filters>
        <ChoiceFilter
          name="type"
          label={t('Type', 'النوع')}
          choices={Object.entries(DOCUMENT_WORDS).map(([value, label]) => ({ value, label }))}
        />
      </Filters>
      <PagedRows
        route="GET /v1/stores/{store}/books/documents"
        path={path}
        query={days}
        filters={['type']}
        empty={t(
          'There is none on these days. An order is invoiced once it is paid, shipped, or invoiced in Salla.',
          'لا يوجد شيء في هذه الأيام. تُقيَّد فاتورة الطلب عند دفعه أو شحنه أو صدور فاتورته في سلة.',
        )}
        columns={[
          [t('Day', 'اليوم'), (document) => <DocumentDay of={document} />],
          [t('Type', 'النوع'), (document) => DOCUMENT_WORDS[document.type]],
          [
            t('Order', 'الطلب'),
            ({ order_id, order_reference }) => <OrderLink id={order_id} reference={order_reference} />,
          ],
          [t('Reason', 'السبب'), ({ reason }) => REASON_WORDS[reason] ?? reason],
          [t("Salla's number", 'رقم سلة'), ({ salla_number }) => <Ltr>{salla_number}</Ltr>],
          [t('VAT', 'الضريبة'), (document) => <Amount of={signed(document, document.vat)} />, 'figure'],
          [t('Total', 'الإجمالي'), (document) => <Amount of={signed(document, document.gross)} />, 'figure'],
        ]}
      />
    </Section>
  );
}
