import { Text } from '@mantine/core';
import type { StockView } from '@sanad/contracts/api';
import { Count, Ltr, Notice } from '../parts/text';
import { t } from '../words/language';

/** The terms of `available` that can take it above what is on hand. */
export function AvailableNotes({ of: { unexplained, adjustment } }: { of: StockView }) {
  const notes = [
    [unexplained, t('changed in Salla', 'تغيّر في سلة')],
    [adjustment, t('by policy', 'بحسب السياسة')],
  ] as const;
  return notes.map(
    ([units, note]) =>
      units !== 0 && (
        <Text key={note} size="xs" c="dimmed">
          <Count signed>{units}</Count> {note}
        </Text>
      ),
  );
}

export function SallaNotices({ of: { salla } }: { of: StockView }) {
  if (!salla) return null;
  return (
    <>
      {salla.difference > 0 && (
        <Notice tone="bad">
          {t(
            'Salla offers more than this branch has available. Check the shelf, and correct whichever is wrong. Too many:',
            'تعرض سلة أكثر من المتاح في هذا الفرع. راجع الرف وصحّح الرقم الخاطئ. الزيادة:',
          )}{' '}
          <Count>{salla.difference}</Count>
        </Notice>
      )}
      {salla.quantity_as_sent !== null && (
        <Notice tone="warn">
          {t(
            "Salla's quantity is not a whole number. A fraction is rounded down, and anything else is ignored. Salla gives:",
            'كمية سلة ليست عددًا صحيحًا. يُحذف الكسر، ويُتجاهل ما سوى ذلك. القيمة في سلة:',
          )}{' '}
          <Ltr>{JSON.stringify(salla.quantity_as_sent)}</Ltr>
        </Notice>
      )}
    </>
  );
}
