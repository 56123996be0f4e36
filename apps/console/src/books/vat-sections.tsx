import type { VatReport } from '@sanad/contracts/api';
import { useRead } from '../api/use-read';
import { Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { Rows } from '../parts/rows';
import { Amount, Count, Ltr, Notice } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { CATEGORY_WORDS } from './books-words';
import type { BooksPeriod } from './period';

const SALES = t('Sales', 'المبيعات');
const ADJUSTMENTS = t('Adjustments', 'التعديلات');
const VAT = t('VAT', 'الضريبة');

function VatReturn({ report: { vat_return, unknown_vat, data } }: { report: VatReport }) {
  return (
    <Section
      title={t('VAT return', 'الإقرار الضريبي')}
      about={t(
        "The return's rows for sales, in SAR and before VAT. Adjustments are credit notes.",
        'بنود المبيعات في الإقرار، بالريال وقبل الضريبة. والتعديلات هي الإشعارات الدائنة.',
      )}
    >
      {unknown_vat.count > 0 && (
        <Notice tone="warn">
          {t(
            'Orders that are left out, since their VAT is unknown:',
            'طلبات غير محتسبة لأن ضريبتها غير معروفة:',
          )}{' '}
          <Count>{unknown_vat.count}</Count>
        </Notice>
      )}
      {data.some(({ in_sar }) => in_sar === null) && (
        <Notice tone="warn">
          {t('Orders with no exchange rate are left out.', 'الطلبات التي لا سعر صرف لها غير محتسبة.')}
        </Notice>
      )}
      <Rows
        rows={vat_return}
        columns={[
          [t('Row', 'البند'), ({ category }) => CATEGORY_WORDS[category]],
          [SALES, ({ sales }) => <Amount of={sales} />, 'figure'],
          [ADJUSTMENTS, ({ adjustments }) => <Amount of={adjustments} />, 'figure'],
          [VAT, ({ vat }) => <Amount of={vat} />, 'figure'],
        ]}
      />
    </Section>
  );
}

function VatRates({ report: { data } }: { report: VatReport }) {
  return (
    <Section title={t('VAT by rate', 'الضريبة حسب النسبة')}>
      {data.length === 0 ? (
        <Empty>
          {t('Nothing was sold or credited on these days.', 'لا مبيعات ولا إشعارات دائنة في هذه الأيام.')}
        </Empty>
      ) : (
        <Rows
          rows={data}
          columns={[
            [t('Rate', 'النسبة'), ({ rate }) => <Ltr>{`${Number(rate)}%`}</Ltr>],
            [SALES, ({ sales }) => <Amount of={sales.net} />, 'figure'],
            [ADJUSTMENTS, ({ adjustments }) => <Amount of={adjustments.net} />, 'figure'],
            [t('Net', 'الصافي'), ({ net }) => <Amount of={net} />, 'figure'],
            [VAT, ({ vat }) => <Amount of={vat} />, 'figure'],
            [t('VAT in SAR', 'الضريبة بالريال'), ({ in_sar }) => <Amount of={in_sar?.vat} />, 'figure'],
          ]}
        />
      )}
    </Section>
  );
}

export function VatSections({ days }: Pick<BooksPeriod, 'days'>) {
  const read = useRead('GET /v1/stores/{store}/books/vat', { path: useStore().path, query: days });
  return (
    <Loaded read={read}>
      {(report) => (
        <>
          <VatReturn report={report} />
          <VatRates report={report} />
        </>
      )}
    </Loaded>
  );
}
