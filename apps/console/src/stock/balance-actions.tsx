import type { StockView } from '@sanad/contracts/api';
import { call } from '../api/client';
import { Action } from '../parts/dialog';
import { ChoiceField, NumberField, TextField } from '../parts/fields';
import { Facts, Hint } from '../parts/layout';
import type { Step } from '../parts/step';
import { Count } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { choicesOf } from '../words/terms';

/** The API takes a signed change, and a person thinks of how many units. */
const SIGNS = { receipt: 1, damage: -1, loss: -1, block: 1, unblock: 1, write_off: -1 };

const REASONS = choicesOf(Object.keys(SIGNS) as (keyof typeof SIGNS)[]);

export function BalanceActions({ of: { item, location, salla } }: { of: StockView }) {
  const { path, store } = useStore();
  const settling = (action: 'pushes' | 'anchor', says: string) => async (): Promise<Step> => {
    const route = `POST /v1/stores/{store}/stock/${action}` as const;
    const { changes } = await call(route, { path, query: { preview: true }, body: { item, location } });
    const [change] = changes;
    if (!change)
      return {
        says: t(
          'There is nothing to change now. An earlier change may still be on its way to Salla.',
          'لا يوجد ما يُغيَّر الآن. قد يكون تغيير سابق في طريقه إلى سلة.',
        ),
      };
    return {
      says,
      body: <Facts large of={[[t('The change', 'التغيير'), <Count signed>{change.delta}</Count>]]} />,
      send: (_form, write) => write(route, { path, body: { item, location, expected_changes: changes } }),
    };
  };
  const moving: Step = {
    says: t(
      'It is added to the ledger, and only another movement can undo it.',
      'تُضاف إلى السجل، ولا يلغيها إلا حركة أخرى.',
    ),
    body: (
      <>
        <ChoiceField name="reason" label={t('What happened', 'نوع الحركة')} choices={REASONS} />
        <NumberField name="units" field="delta" label={t('Units', 'عدد الوحدات')} />
        <TextField name="reference" label={t('Reference', 'المرجع')} optional />
      </>
    ),
    send: (form, write) => {
      const reason = form.choice('reason', REASONS);
      const delta = SIGNS[reason] * (form.number('units') ?? 0);
      return write('POST /v1/stores/{store}/stock/movements', {
        path,
        body: { item, location, reason, delta, reference: form.text('reference') },
      });
    },
  };
  if (salla && store.stock_owner === 'salla')
    return (
      <Hint>
        {t(
          "Salla owns this stock. Change it in Salla's dashboard.",
          'سلة هي مرجع هذا المخزون، فعدّله من لوحة تحكمها.',
        )}
      </Hint>
    );
  return (
    <>
      <Action main label={t('Record a movement', 'سجّل حركة')} needs="stock.move" step={moving} />
      {salla && salla.difference !== 0 && (
        <>
          <Action
            label={t('The ledger is right', 'السجل هو الصحيح')}
            needs="stock.manage"
            step={settling(
              'pushes',
              t("Salla's quantity is changed by this much.", 'ستتغير الكمية في سلة بهذا القدر.'),
            )}
          />
          <Action
            label={t('Salla is right', 'سلة هي الصحيحة')}
            needs="stock.manage"
            step={settling('anchor', t('The ledger is changed by this much.', 'سيتغير السجل بهذا القدر.'))}
          />
        </>
      )}
    </>
  );
}
