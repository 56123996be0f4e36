import type { CountView } from '@sanad/contracts/api';
import { Facts } from '../parts/layout';
import { RowsInPages } from '../parts/paged';
import { Count, Ltr, State, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';

/** One that has just come from a file knows its rows. */
export type ShownCount = Omit<CountView, 'differences'> & {
  differences: (CountView['differences'][number] & { row?: number; sheet?: string })[];
};

export function CountDifferences({ of: { counted, differences } }: { of: ShownCount }) {
  const { branchName } = useStore();
  return (
    <>
      <Facts
        large
        of={[
          [t('Rows', 'الصفوف'), <Count>{counted}</Count>],
          [t('Unlike the ledger', 'تخالف السجل'), <Count>{differences.length}</Count>],
        ]}
      />
      {differences.length > 0 && (
        <RowsInPages
          rows={differences}
          columns={[
            [
              t('Row', 'الصف'),
              ({ sheet, row, line }) => (
                <>
                  <UserText>{sheet}</UserText> {row ?? line + 1}
                </>
              ),
            ],
            [t('Item', 'الصنف'), ({ sku, item }) => <Ltr>{sku ?? item}</Ltr>],
            [t('Branch', 'الفرع'), ({ location }) => <UserText>{branchName(location)}</UserText>],
            [t('Ledger', 'السجل'), ({ expected }) => <Count>{expected}</Count>, 'figure'],
            [t('Counted', 'المعدود'), ({ quantity }) => <Count>{quantity}</Count>, 'figure'],
            [
              t('Outcome', 'النتيجة'),
              ({ outcome, item_created }) => <State is={item_created ? 'item_created' : outcome} />,
            ],
          ]}
        />
      )}
    </>
  );
}
